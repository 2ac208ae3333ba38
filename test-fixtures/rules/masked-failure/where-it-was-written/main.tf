# expect: masked-failure step.sh.tftpl:3
# expect: masked-failure more.tf.json:5

locals {
  restart = "systemctl restart app" # expect: masked-failure
}

resource "terraform_data" "app" {
  connection {
    host = "192.0.2.1"
  }

  provisioner "remote-exec" {
    inline = [
      "echo starting",
      "systemctl enable app", # expect: masked-failure "set -e"
      "systemctl start app",
      "echo started",
    ]
  }

  provisioner "remote-exec" {
    inline = [local.restart, "echo restarted"]
  }

  provisioner "remote-exec" {
    inline = [templatefile("${path.module}/step.sh.tftpl", { units = ["a", "b"] })]
  }
}

# expect: missing-trigger main.tf:27 note
