resource "aws_instance" "web" {
  provisioner "remote-exec" {
    inline = ["timeout 600 cloud-init status --wait"]

    connection {
      host = self.private_ip
    }
  }
}

resource "terraform_data" "schema" {
  provisioner "local-exec" {
    command = "helm upgrade --install app ./chart && migrate up"
  }
}
