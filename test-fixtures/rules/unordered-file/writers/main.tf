variable "names" {}
variable "bastion" {}

resource "terraform_data" "counted" {
  count = 2

  provisioner "local-exec" {
    # expect: unordered-file +1 "Several instances"
    command = "echo ${count.index} > index.txt"
  }
}

resource "terraform_data" "keyed" {
  for_each = var.names

  provisioner "local-exec" {
    # expect: unordered-file +1 "Several instances"
    command = "echo ${each.key} > name.txt"
  }
}

resource "terraform_data" "blue" {
  provisioner "local-exec" {
    command = "echo blue > colour.txt"
  }
}

resource "terraform_data" "green" {
  provisioner "local-exec" {
    # expect: unordered-file +1 "`terraform_data.blue` and `terraform_data.green`"
    command = "echo green > colour.txt"
  }
}

resource "terraform_data" "upload" {
  count = 2

  connection {
    host = var.bastion
  }

  provisioner "file" {
    content     = "node ${count.index}"
    # expect: unordered-file +1 "on one machine"
    destination = "/tmp/node.conf"
  }
}

resource "terraform_data" "script_path" {
  count = 2

  connection {
    host        = var.bastion
    script_path = "/tmp/step.sh" # expect: unordered-file "`/tmp/step.sh`"
  }

  provisioner "remote-exec" {
    inline = ["echo ${count.index}"]
  }
}
