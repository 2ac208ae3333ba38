resource "terraform_data" "steps" {
  connection {
    host = "192.0.2.1"
  }

  provisioner "file" {
    source      = "setup.sh"
    destination = "/tmp/setup.sh"
  }

  provisioner "remote-exec" {
    inline = ["set -e", "dos2unix /tmp/setup.sh", "sh /tmp/setup.sh"]
  }

  provisioner "remote-exec" {
    script = "unix.sh"
  }

  provisioner "local-exec" {
    command = replace(file("setup.sh"), "\r\n", "\n")
  }

  provisioner "local-exec" {
    command = "printf 'PING\r\n'"
  }
}

# expect: missing-trigger main.tf:7 note
