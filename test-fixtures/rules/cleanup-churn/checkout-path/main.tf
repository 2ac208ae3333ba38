locals {
  state = "${path.cwd}/state"
}

resource "terraform_data" "absolute" {
  triggers_replace = abspath(path.module) # expect: cleanup-churn "path of the checkout"
  provisioner "local-exec" {
    when    = destroy
    command = "appctl release"
  }
}

resource "terraform_data" "through_local" {
  triggers_replace = { folder = local.state } # expect: cleanup-churn "path of the checkout"
  provisioner "local-exec" {
    when    = destroy
    command = "appctl release"
  }
}

resource "terraform_data" "name_only" {
  triggers_replace = basename(path.cwd)
  provisioner "local-exec" {
    when    = destroy
    command = "appctl release"
  }
}

resource "terraform_data" "hash_only" {
  triggers_replace = filesha256("${path.cwd}/main.tf")
  provisioner "local-exec" {
    when    = destroy
    command = "appctl release"
  }
}

resource "terraform_data" "ignored" {
  triggers_replace = path.cwd
  lifecycle {
    ignore_changes = [triggers_replace]
  }
  provisioner "local-exec" {
    when    = destroy
    command = "appctl release"
  }
}

resource "terraform_data" "stored" {
  input = path.cwd
  provisioner "local-exec" {
    when    = destroy
    command = "appctl release"
  }
}
