variable "name" {}

resource "null_resource" "tenant" {
  triggers = { remove = "helm uninstall ${var.name}" } # expect: not-idempotent "is gone by then"

  provisioner "local-exec" {
    command = "kubectl create namespace ${var.name}" # expect: not-idempotent "exists by then"
  }

  provisioner "local-exec" {
    command = "echo ${var.name} >> tenants.txt" # expect: not-idempotent "adds the same text"
  }

  provisioner "local-exec" {
    when    = destroy
    command = self.triggers.remove
  }
}
