resource "aws_instance" "web" {
  connection {
    host = self.private_ip
  }

  provisioner "file" { # expect: avoidable-provisioner "cloud-init"
    content     = "port=80"
    destination = "/etc/app.conf"
  }

  provisioner "remote-exec" {
    inline = ["systemctl start app"]
  }

  provisioner "local-exec" { # expect: avoidable-provisioner "shutdown hook"
    when    = destroy
    command = "lbctl deregister ${self.id}"
  }
}

resource "terraform_data" "release" {
  provisioner "local-exec" { # expect: avoidable-provisioner "helm_release"
    command = "helm upgrade --install app ./chart"
  }
}

resource "terraform_data" "pause" {
  provisioner "local-exec" { # expect: avoidable-provisioner "time_sleep"
    command = "sleep 30"
  }
}
