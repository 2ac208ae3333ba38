module "region" {
  source = "../region"
  name   = "production"
}
