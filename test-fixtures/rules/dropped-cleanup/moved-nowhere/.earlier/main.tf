resource "terraform_data" "seat" {
  input = 1

  provisioner "local-exec" {
    when    = destroy
    command = "licencectl return ${1}"
  }
}
