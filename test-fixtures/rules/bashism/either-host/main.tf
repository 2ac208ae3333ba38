resource "terraform_data" "host" {
  connection {
    host = "192.0.2.1"
  }

  provisioner "remote-exec" {
    inline = ["if command -v dnf; then dnf install -y nginx; else dpkg -i nginx.deb; fi"]
  }

  provisioner "remote-exec" {
    inline = ["source /etc/environment"] # expect: bashism
  }
}
