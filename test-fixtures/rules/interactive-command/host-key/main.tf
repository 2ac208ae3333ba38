resource "aws_instance" "web" {
  provisioner "remote-exec" {
    connection {
      host = self.public_ip
    }
    inline = ["true"]
  }
  provisioner "local-exec" {
    # expect: interactive-command +1 "`aws_instance.web` is new"
    command = "ansible-playbook -i ${self.public_ip}, a.yml"
  }
}
