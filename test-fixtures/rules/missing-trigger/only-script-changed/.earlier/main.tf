resource "terraform_data" "script" {
  provisioner "local-exec" {
    command = "sh ${path.module}/start.sh"
  }
}
