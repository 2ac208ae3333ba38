resource "terraform_data" "step" {
  connection {
    host = var.undeclared
    port = "none"
  }

  provisioner "remote-exec" {
    inline = ["true"]

    connection {
      host = "192.0.2.1"
      port = 22
    }
  }
}
