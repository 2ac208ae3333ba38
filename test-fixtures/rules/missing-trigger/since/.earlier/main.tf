locals {
  release = "1"
}

resource "terraform_data" "text" {
  provisioner "local-exec" {
    command = "appctl deploy ${local.release}"
  }
}

resource "terraform_data" "file" {
  connection {
    host = "192.0.2.1"
  }
  provisioner "file" {
    source      = "${path.module}/app.conf"
    destination = "/tmp/file"
  }
}

resource "terraform_data" "triggered" {
  triggers_replace = local.release
  provisioner "local-exec" {
    command = "appctl deploy ${local.release}"
  }
}

resource "terraform_data" "chained" {
  triggers_replace = terraform_data.triggered.id
  provisioner "local-exec" {
    command = "appctl deploy ${local.release}"
  }
}

resource "terraform_data" "switched_on" {
  count = 0
  provisioner "local-exec" {
    command = "appctl deploy ${local.release}"
  }
}

resource "terraform_data" "commented" {
  provisioner "local-exec" {
    command = "appctl start"
  }
}

resource "terraform_data" "dropped" {
  provisioner "local-exec" {
    command = "appctl deploy ${local.release}"
  }
}
