variable "tags" {}
variable "db_password" {}

resource "random_password" "db" {}

resource "terraform_data" "app" {
  provisioner "local-exec" {
    # expect: broken-quoting +1 "double quotes from this JSON"
    command = "appctl tag \"${jsonencode(var.tags)}\""
  }
}

resource "terraform_data" "generated" {
  connection {
    host = "192.0.2.10"
  }

  provisioner "remote-exec" {
    inline = [
      # expect: broken-quoting +1 "A symbol in this password"
      "dbctl init \"${random_password.db.result}\"",
    ]
  }
}

resource "terraform_data" "named" {
  connection {
    host = "192.0.2.10"
  }

  provisioner "remote-exec" {
    inline = [
      # expect: broken-quoting +1 note
      "dbctl init ${var.db_password}",
    ]
  }
}
