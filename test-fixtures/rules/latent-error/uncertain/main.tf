variable "settings" {}

resource "terraform_data" "uncertain" {
  input            = var.settings
  triggers_replace = { a = 1 }

  provisioner "local-exec" {
    command = "echo ${self.input.zone} ${try(self.triggers_replace.b, "")}"
  }
}
