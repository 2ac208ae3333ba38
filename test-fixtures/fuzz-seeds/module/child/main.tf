variable "app" {}

resource "terraform_data" "step" {
  count = 1
  input = { app = var.app }

  provisioner "local-exec" {
    command = "mkdir ${self.input.app}"
  }
}
