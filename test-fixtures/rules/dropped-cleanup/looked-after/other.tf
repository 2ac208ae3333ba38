resource "terraform_data" "other_file" {
  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}
