locals {
  release = "2"
}

resource "terraform_data" "text" {
  provisioner "local-exec" {
    command = "appctl deploy ${local.release}" # expect: missing-trigger "its `command` has changed"
  }
}

resource "terraform_data" "file" {
  connection {
    host = "192.0.2.1"
  }
  provisioner "file" {
    source      = "${path.module}/app.conf" # expect: missing-trigger "`app.conf` has changed"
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
  count = 1
  provisioner "local-exec" {
    command = "appctl deploy ${local.release}"
  }
}

resource "terraform_data" "commented" {
  provisioner "local-exec" {
    command = "# Starts it.\nappctl start"
  }
}

resource "terraform_data" "added" {
  provisioner "local-exec" {
    command = "appctl deploy ${local.release}"
  }
}
