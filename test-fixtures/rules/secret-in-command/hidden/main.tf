variable "token" {
  sensitive = true
}

resource "terraform_data" "steps" {
  connection {
    host = "192.0.2.1"
  }

  provisioner "local-exec" {
    environment = { TOKEN = var.token }
    command     = "apictl login \"$TOKEN\""
  }

  provisioner "local-exec" {
    command = "apictl expect ${nonsensitive(sha256(var.token))}"
  }

  provisioner "remote-exec" {
    inline = ["apictl login ${var.token}"]
  }
}
