resource "terraform_data" "inner" {
  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}
