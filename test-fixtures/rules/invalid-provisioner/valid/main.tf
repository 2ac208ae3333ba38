resource "terraform_data" "valid" {
  provisioner "local-exec" {
    command     = "echo $PORT"
    interpreter = ["bash", "-c"]
    environment = { PORT = 80 }
    quiet       = "true"
    when        = "create"
  }
}
