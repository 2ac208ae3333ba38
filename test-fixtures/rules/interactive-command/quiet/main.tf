# Without a terminal, nothing pages and `read` returns at once.
resource "terraform_data" "app" {
  provisioner "local-exec" {
    command = "git log; read -r a || true"
  }
}

# ansible.cfg may turn the question off.
resource "aws_instance" "web" {
  provisioner "remote-exec" {
    connection {
      host = self.public_ip
    }
    inline = ["true"]
  }
  provisioner "local-exec" {
    command = "ansible-playbook -i ${self.public_ip}, a.yml"
  }
}
