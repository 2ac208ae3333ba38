resource "terraform_data" "escaped" {
  provisioner "local-exec" {
    command = "echo $${REGION:-eu} %%{http_code} a\\.b"
  }
}
