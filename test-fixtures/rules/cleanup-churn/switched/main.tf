variable "force" {
  default = false
}

resource "terraform_data" "seat" {
  triggers_replace = [var.force ? timestamp() : ""]

  provisioner "local-exec" {
    when    = destroy
    command = "licencectl return ${1}"
  }
}
