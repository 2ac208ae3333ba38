variable "names" {}
variable "bastion" {}
variable "blue" {}

resource "aws_instance" "web" {
  count = 2
}

resource "terraform_data" "own_name" {
  for_each = var.names

  provisioner "local-exec" {
    command = "echo ${each.key} > ${each.key}.txt"
  }
}

resource "terraform_data" "own_folder" {
  count = 2

  provisioner "local-exec" {
    command = "cd \"$(mktemp -d)\" && echo ${count.index} > index.txt"
  }
}

resource "terraform_data" "own_process" {
  count = 2

  provisioner "local-exec" {
    command = "echo ${count.index} > /tmp/index.$$"
  }
}

resource "terraform_data" "same_text" {
  count = 2

  provisioner "local-exec" {
    command = "mkdir -p out && echo ready > out/state.txt"
  }
}

resource "terraform_data" "log" {
  count = 2

  provisioner "local-exec" {
    command = "echo ${count.index} > run.log"
  }
}

resource "terraform_data" "locked" {
  count = 2

  provisioner "local-exec" {
    command = "flock /tmp/app.lock sh -c 'echo ${count.index} > turn.txt && appctl load turn.txt'"
  }
}

resource "terraform_data" "blue" {
  count = var.blue ? 1 : 0

  provisioner "local-exec" {
    command = "echo blue > colour.txt"
  }
}

resource "terraform_data" "green" {
  count = var.blue ? 0 : 1

  provisioner "local-exec" {
    command = "echo green > colour.txt"
  }
}

resource "terraform_data" "either" {
  count = 2

  provisioner "local-exec" {
    command = "echo ${var.blue ? 1 : 2} > side.txt"
  }
}

resource "terraform_data" "drop_a" {
  provisioner "local-exec" {
    command = "sed -i '/a/d' list.txt"
  }
}

resource "terraform_data" "drop_b" {
  provisioner "local-exec" {
    command = "sed -i '/b/d' list.txt"
  }
}

resource "terraform_data" "own_machine" {
  count = 2

  connection {
    host = aws_instance.web[count.index].public_ip
  }

  provisioner "file" {
    content     = "node ${count.index}"
    destination = "/tmp/node.conf"
  }
}

resource "terraform_data" "own_port" {
  count = 2

  connection {
    host = var.bastion
    port = 2200 + count.index
  }

  provisioner "file" {
    content     = "node ${count.index}"
    destination = "/tmp/node.conf"
  }
}

resource "terraform_data" "own_home" {
  count = 2

  connection {
    host = var.bastion
    user = "user${count.index}"
  }

  provisioner "file" {
    content     = "node ${count.index}"
    destination = "node.conf"
  }
}

resource "terraform_data" "into_folder" {
  count = 2

  connection {
    host = var.bastion
  }

  provisioner "file" {
    source      = "part${count.index}.conf"
    destination = "/opt/app"
  }
}

# expect: missing-trigger main.tf:93
