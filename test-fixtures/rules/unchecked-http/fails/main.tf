resource "terraform_data" "schema" {
  provisioner "local-exec" {
    command = "curl --fail-with-body --retry 4 -d a https://catalog.example.com/orders"
  }
}
