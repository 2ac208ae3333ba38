resource "terraform_data" "lifted" {
  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}
