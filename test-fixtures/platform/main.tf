resource "terraform_data" "network" {}

module "cluster" {
  source  = "./cluster"
  network = terraform_data.network.id
}

module "apps" {
  source  = "./apps"
  cluster = module.cluster.id
}

resource "terraform_data" "dns" { input = module.apps.address }
