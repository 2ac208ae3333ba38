removed {
  from = terraform_data.removed

  lifecycle {
    destroy = true
  }

  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}

removed {
  from = terraform_data.forgotten

  lifecycle {
    destroy = false
  }
}

resource "terraform_data" "new_name" {
  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}

moved {
  from = terraform_data.renamed
  to   = terraform_data.new_name
}

module "new" {
  source = "./child"
}

moved {
  from = module.old
  to   = module.new
}

module "kept" {
  source = "./kept"
}

resource "terraform_data" "lifted" {
  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}

moved {
  from = module.kept.terraform_data.lifted
  to   = terraform_data.lifted
}
