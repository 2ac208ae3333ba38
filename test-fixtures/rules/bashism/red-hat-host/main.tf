resource "terraform_data" "host" {
  connection {
    host = "192.0.2.1"
  }

  provisioner "remote-exec" {
    inline = ["dnf install -y nginx"]
  }

  provisioner "remote-exec" {
    inline = ["source /etc/environment"] # expect: bashism note "seems to be bash"
  }

  provisioner "local-exec" {
    command = "source /etc/os-release" # expect: bashism
  }
}
