resource "terraform_data" "base" {
  lifecycle {
    create_before_destroy = true
  }
}

resource "terraform_data" "dependent" {
  input = terraform_data.base.id

  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}

removed {
  from = terraform_data.old

  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}

removed {
  from = module.gone.terraform_data.old

  lifecycle {
    destroy = true
  }

  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}
