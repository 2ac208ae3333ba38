resource "terraform_data" "own" {
  lifecycle {
    create_before_destroy = true
  }

  provisioner "local-exec" { # expect: skipped-cleanup "because of `create_before_destroy`"
    when    = destroy
    command = "release"
  }
}

resource "terraform_data" "inherits" {
  lifecycle {
    create_before_destroy = false
  }

  provisioner "local-exec" { # expect: skipped-cleanup "on `module.child.terraform_data.user`"
    when    = destroy
    command = "release"
  }
}

locals {
  id = terraform_data.inherits.id
}

module "child" {
  source = "./child"
  id     = local.id
}
