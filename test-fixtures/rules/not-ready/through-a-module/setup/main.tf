variable "address" {}

resource "terraform_data" "app" {
  triggers_replace = timestamp()

  connection {
    host = var.address
  }

  provisioner "remote-exec" {
    inline = [
      # expect: not-ready +2 "`aws_instance.web`"
      # expect: masked-failure +1
      "apt-get install -y nginx",
      "echo done",
    ]
  }
}
