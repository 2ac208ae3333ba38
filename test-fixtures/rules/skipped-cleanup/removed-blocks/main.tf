removed {
  from = terraform_data.kept

  lifecycle {
    destroy = false
  }

  provisioner "local-exec" { # expect: skipped-cleanup "only forgets"
    when    = destroy
    command = "release"
  }
}

module "child" {
  source = "./child"
}

module "tofu" {
  source = "./tofu"
}
