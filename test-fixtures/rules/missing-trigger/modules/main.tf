module "server" {
  source = "./server"
}

module "setup" {
  source = "./setup"
  server = module.server.details
}
