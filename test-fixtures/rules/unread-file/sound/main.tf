# Größe: text that is not ASCII is fine.
locals {
  größe = "😀"
}

resource "terraform_data" "size" {
  provisioner "local-exec" {
    command = "echo ${local.größe}"
  }
}
