variable "name" {}

resource "random_id" "folder" {
  byte_length = 4
}

resource "aws_instance" "web" {}

resource "terraform_data" "export" {
  provisioner "local-exec" {
    command = "echo ${var.name} > ${var.name}.json"
  }
}

resource "terraform_data" "shared" {
  provisioner "local-exec" {
    # expect: unordered-file +1 "Several instances"
    command = "echo ${var.name} > ${path.module}/roles.json"
  }
}

# Each instance of the module has its own id, and its own machine.
resource "terraform_data" "own_folder" {
  provisioner "local-exec" {
    command = "echo ${var.name} > ${random_id.folder.hex}/roles.json"
  }
}

resource "terraform_data" "own_machine" {
  connection {
    host = aws_instance.web.public_ip
  }

  provisioner "file" {
    content     = "${var.name}"
    destination = "/tmp/region.conf"
  }
}
