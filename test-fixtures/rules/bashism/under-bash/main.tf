resource "terraform_data" "steps" {
  connection {
    host = "192.0.2.1"
  }

  provisioner "local-exec" {
    interpreter = ["/usr/bin/env", "bash", "-c"]
    command     = "[[ -d build ]]"
  }

  provisioner "remote-exec" {
    inline = ["#!/bin/bash", "set -o pipefail"]
  }
}
