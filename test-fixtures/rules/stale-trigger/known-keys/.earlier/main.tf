variable "settings" {}

resource "null_resource" "a" {
  triggers = { name = "a" }

  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}

resource "terraform_data" "b" {
  input = var.settings

  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}
