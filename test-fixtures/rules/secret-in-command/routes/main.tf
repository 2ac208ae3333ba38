variable "token" {
  sensitive = true
}

resource "random_password" "db" {
  length = 20
}

locals {
  header = "Bearer ${var.token}" # expect: secret-in-command
}

resource "terraform_data" "steps" {
  input = { token = var.token }

  provisioner "local-exec" {
    command = "apictl --header '${local.header}'"
  }

  provisioner "local-exec" {
    # expect: broken-quoting +1
    command = "dbctl --password ${random_password.db.result}" # expect: secret-in-command
  }

  provisioner "local-exec" {
    when    = destroy
    command = "apictl logout ${urlencode(self.input.token)}" # expect: secret-in-command
  }
}

module "child" {
  source = "./child"
  key    = var.token
}
