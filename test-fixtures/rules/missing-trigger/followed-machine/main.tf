variable "host" {}

resource "aws_instance" "web" {}

resource "null_resource" "id" {
  triggers = { id = aws_instance.web.id }
  connection {
    host = aws_instance.web.public_ip
  }
  provisioner "remote-exec" {
    inline = ["systemctl restart app"]
  }
}

resource "terraform_data" "lifecycle" {
  lifecycle {
    replace_triggered_by = [aws_instance.web]
  }
  connection {
    host = aws_instance.web.public_ip
  }
  provisioner "remote-exec" {
    inline = ["systemctl restart app"]
  }
}

resource "terraform_data" "chained" {
  triggers_replace = null_resource.id.id
  connection {
    host = aws_instance.web.public_ip
  }
  provisioner "remote-exec" {
    inline = ["systemctl restart app"]
  }
}

resource "terraform_data" "stored" {
  input = aws_instance.web.id
}

resource "terraform_data" "by_update" {
  lifecycle {
    replace_triggered_by = [terraform_data.stored]
  }
  connection {
    host = aws_instance.web.public_ip
  }
  provisioner "remote-exec" {
    inline = ["systemctl restart app"]
  }
}

resource "terraform_data" "always" {
  triggers_replace = timestamp()
  connection {
    host = aws_instance.web.public_ip
  }
  provisioner "remote-exec" {
    inline = ["systemctl restart app"]
  }
}

resource "terraform_data" "own_trigger" {
  triggers_replace = { host = aws_instance.web.public_ip }
  connection {
    host = self.triggers_replace.host
  }
  provisioner "remote-exec" {
    inline = ["systemctl restart app"]
  }
}

resource "terraform_data" "keyed" {
  for_each = toset([aws_instance.web.public_ip])
  connection {
    host = each.key
  }
  provisioner "remote-exec" {
    inline = ["systemctl restart app"]
  }
}

resource "terraform_data" "not_managed" {
  connection {
    host = var.host
  }
  provisioner "remote-exec" {
    inline = ["systemctl restart app"]
  }
}

# What a client does in a cluster outlives the machine that it ran on.
resource "terraform_data" "client" {
  connection {
    host = aws_instance.web.public_ip
  }
  provisioner "remote-exec" {
    inline = ["kubectl apply --server-side -k /srv/app"]
  }
}

resource "terraform_data" "prints" {
  provisioner "local-exec" {
    command = "echo ${aws_instance.web.public_ip}"
  }
}

resource "aws_volume_attachment" "attached" {
  instance_id = aws_instance.web.id
  connection {
    host = aws_instance.web.public_ip
  }
  provisioner "remote-exec" {
    inline = ["systemctl restart app"]
  }
}

resource "null_resource" "block_syntax" {
  triggers {
    server = aws_instance.web.id
  }
  connection {
    host = aws_instance.web.public_ip
  }
  provisioner "remote-exec" {
    inline = ["systemctl restart app"]
  }
}
