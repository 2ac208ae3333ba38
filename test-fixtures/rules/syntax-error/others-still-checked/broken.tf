resource "terraform_data" "broken" {
  provisioner "local-exec" {
    command = "echo ${REGION:-eu}" # expect: syntax-error "$${REGION:-eu}"
  }
}
