resource "terraform_data" "app" {
  provisioner "local-exec" {
    # expect: interactive-command +1 "asks for an answer"
    command = "terraform apply"
  }
}
