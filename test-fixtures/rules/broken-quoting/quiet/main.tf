variable "tags" {}

resource "random_password" "db" {}

resource "random_password" "plain" {
  special = false
}

resource "random_password" "mild" {
  override_special = "-_"
}

resource "terraform_data" "app" {
  provisioner "local-exec" {
    command = "appctl tag '${jsonencode(var.tags)}'"
  }
}

resource "terraform_data" "db" {
  connection {
    host = "192.0.2.10"
  }

  provisioner "remote-exec" {
    inline = [
      "dbctl init '${random_password.db.result}' ${random_password.plain.result} ${random_password.mild.result} ${sha256(random_password.db.result)}",
    ]
  }
}
