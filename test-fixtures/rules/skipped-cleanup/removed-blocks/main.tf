removed {
  from = terraform_data.kept

  lifecycle {
    destroy = false
  }

  provisioner "local-exec" { # expect: skipped-cleanup "An apply does not run this cleanup"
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
