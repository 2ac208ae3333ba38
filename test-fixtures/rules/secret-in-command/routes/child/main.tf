variable "key" {}

resource "terraform_data" "step" {
  provisioner "local-exec" {
    command = format("apictl login %s", var.key) # expect: secret-in-command
  }
}
