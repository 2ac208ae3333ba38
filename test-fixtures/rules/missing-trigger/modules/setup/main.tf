variable "server" {}

resource "terraform_data" "by_role" {
  triggers_replace = var.server.role # expect: missing-trigger "`module.server.aws_instance.web`"
  connection {
    host = var.server.ip
  }
  provisioner "remote-exec" {
    inline = ["systemctl restart app"]
  }
}

resource "terraform_data" "by_id" {
  triggers_replace = var.server.id
  connection {
    host = var.server.ip
  }
  provisioner "remote-exec" {
    inline = ["systemctl restart app"]
  }
}
