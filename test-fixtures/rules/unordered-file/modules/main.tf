module "east" {
  source = "./region"
  name   = "east"
}

module "west" {
  source = "./region"
  name   = "west"
}

data "local_file" "early" {
  filename = "east.json" # expect: unordered-file "module.east.terraform_data.export"
}

data "local_file" "late" {
  filename   = "west.json"
  depends_on = [module.west]
}

# expect: missing-trigger region/main.tf:29
