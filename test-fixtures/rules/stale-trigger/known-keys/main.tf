variable "settings" {}

resource "null_resource" "a" {
  triggers = { name = "a", zone = "z" }

  provisioner "local-exec" {
    when    = destroy
    command = "release ${self.triggers.name} ${try(self.triggers.zone, "")}"
  }
}

resource "terraform_data" "b" {
  input = var.settings

  provisioner "local-exec" {
    when    = destroy
    command = "release ${self.input.zone}"
  }
}

resource "terraform_data" "new" {
  input = { zone = "z" }

  provisioner "local-exec" {
    when    = destroy
    command = "release ${self.input.zone}"
  }
}
