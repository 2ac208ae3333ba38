variable "name" {}

resource "terraform_data" "roles" {
  provisioner "local-exec" {
    command = "echo ${var.name} > /tmp/roles.json"
  }
}
