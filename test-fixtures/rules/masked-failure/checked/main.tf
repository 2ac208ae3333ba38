resource "terraform_data" "app" {
  connection {
    host = "192.0.2.1"
  }

  provisioner "remote-exec" {
    inline = ["#!/bin/sh -e", "systemctl enable app", "echo enabled"]
  }

  provisioner "remote-exec" {
    inline = ["chmod +x /tmp/finish", "/tmp/finish"]
  }

  provisioner "local-exec" {
    interpreter = ["bash", "-euo", "pipefail", "-c"]
    command     = "migrate up | tee migrate.log; echo done"
  }
}
