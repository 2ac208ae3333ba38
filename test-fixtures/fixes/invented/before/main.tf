locals {
  push = "docker push app"
}

resource "terraform_data" "steps" {
  provisioner "local-exec" {
    command        = "./flaky" # it times out
    retry_count    = 3
    retry_interval = "1.5m"
  }

  provisioner "local-exec" {
    command       = "echo done"
    ignore_errors = true
  }

  provisioner "local-exec" {
    retry_count = 2 # twice
    command     = <<-SH
      ./one
      ./two
    SH
  }

  provisioner "local-exec" {
    command     = local.push
    retry_count = 2
  }

  provisioner "local-exec" {
    interpreter = ["bash", "-ec"]
    command     = "./left-alone"
    retry_count = 2
  }

  provisioner "remote-exec" {
    connection {
      host = "192.0.2.1"
    }
    retry_count = 1
    inline = [
      "#!/bin/bash",
      "./one",
      "./two", # last
    ]
  }
}
