variable "release" {}

resource "terraform_data" "steps" {
  provisioner "local-exec" {
    command = "deployctl ${var.release}"
  }
}
