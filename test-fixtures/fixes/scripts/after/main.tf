resource "terraform_data" "steps" {
  provisioner "local-exec" {
    interpreter = ["bash", "-c"]
    command     = "[[ -f done ]] || sh setup.sh"
  }

  provisioner "local-exec" {
    command = "sh checks.sh"
  }

  provisioner "remote-exec" {
    connection {
      host = "192.0.2.1"
    }
    inline = [
      "set -e",
      "kubectl delete --ignore-not-found ns old", # exposed by set -e
      "sudo mkdir -p /opt/app",                   # so is this
      "./install /opt/app",
    ]
  }

  provisioner "remote-exec" {
    connection {
      host = "192.0.2.2"
    }
    inline = ["#!/bin/bash", "source /etc/profile"]
  }
}
