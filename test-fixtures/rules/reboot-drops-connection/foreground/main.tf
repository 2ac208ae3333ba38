resource "terraform_data" "kernel" {
  connection {
    host = "192.0.2.20"
  }

  provisioner "remote-exec" {
    inline = ["sudo systemctl reboot"] # expect: reboot-drops-connection
  }
}
