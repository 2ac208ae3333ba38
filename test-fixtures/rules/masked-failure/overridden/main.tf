resource "terraform_data" "app" {
  provisioner "local-exec" {
    command = "migrate up; echo done"
  }
}
