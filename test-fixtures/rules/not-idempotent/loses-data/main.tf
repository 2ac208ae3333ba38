resource "terraform_data" "disk" {
  connection {
    host = "192.0.2.10"
  }

  provisioner "remote-exec" {
    # expect: not-idempotent +1 "destroys the filesystem"
    inline = ["sudo mkfs.ext4 /dev/sdb"]
  }
}

# A taint replaces this machine, so its disk is new on every run.
resource "aws_instance" "web" {
  connection {
    host = self.public_ip
  }

  provisioner "remote-exec" {
    inline = ["sudo mkfs.ext4 /dev/sdb"]
  }
}

resource "terraform_data" "release" {
  triggers_replace = filesha256("${path.module}/app/app.conf")

  connection {
    host = "192.0.2.10"
  }

  provisioner "file" {
    source      = "${path.module}/app"
    destination = "/tmp"
  }

  provisioner "remote-exec" {
    # expect: not-idempotent +1 "does not replace `/srv/app`"
    inline = ["sudo mv /tmp/app /srv"]
  }
}

resource "terraform_data" "schema" {
  triggers_replace = filesha256("${path.module}/schema.sql")

  provisioner "local-exec" {
    # expect: not-idempotent +1 "fails on a rerun"
    command = "psql -v ON_ERROR_STOP=1 -f ${path.module}/schema.sql"
  }
}
