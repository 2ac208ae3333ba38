module "region" {
  source = "../region"
  name   = "staging"
}
