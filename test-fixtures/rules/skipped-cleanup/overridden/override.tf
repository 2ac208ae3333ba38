resource "terraform_data" "seat" {
  provisioner "local-exec" {
    command = "reserve"
  }
}
