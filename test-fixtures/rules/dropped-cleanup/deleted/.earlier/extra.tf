resource "terraform_data" "in_deleted_file" {
  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}
