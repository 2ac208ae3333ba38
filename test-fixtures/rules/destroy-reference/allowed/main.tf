variable "zone" {}

resource "terraform_data" "record" {
  count = 2
  input = { zone = var.zone }

  provisioner "local-exec" {
    command = "echo ${var.zone}"
  }

  provisioner "local-exec" {
    when    = destroy
    command = "echo ${self.input.zone} ${count.index} ${path.module} ${terraform.workspace} $${var.zone}"
  }
}
