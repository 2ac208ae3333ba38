variable "folder" {}

resource "aws_instance" "replaced" {
  provisioner "remote-exec" {
    inline = ["useradd app"]

    connection {
      host = self.private_ip
    }
  }
}

resource "terraform_data" "uploaded_again" {
  connection {
    host = "192.0.2.1"
  }

  provisioner "file" {
    content     = "port=80"
    destination = "/tmp/app.conf"
  }

  provisioner "remote-exec" {
    inline = ["mv /tmp/app.conf /etc/app.conf"]
  }

  provisioner "remote-exec" {
    inline = ["[ -d ${var.folder} ] || mkdir ${var.folder}"]
  }

  provisioner "remote-exec" {
    inline = ["date >> /var/log/applies.log"]
  }
}
