module "cluster" {
  source = "./cluster"
}

module "addons" {
  source   = "./addons"
  endpoint = module.cluster.endpoint
  region   = module.cluster.region
}
