resource "aws_instance" "plain" {}
resource "aws_instance" "stored" {}
resource "aws_instance" "other" {}
resource "aws_instance" "behind" {}
resource "aws_instance" "looped" {}
resource "aws_instance" "played" {}
resource "aws_instance" "waited" {}
resource "aws_instance" "named" {
  private_ip = "192.0.2.7"
}

resource "null_resource" "no_triggers" { # expect: missing-trigger "`aws_instance.plain` is replaced"
  connection {
    host = aws_instance.plain.public_ip
  }
  provisioner "remote-exec" {
    inline = ["systemctl restart app"]
  }
}

# A second step on one machine belongs to the same finding.
resource "terraform_data" "second" {
  connection {
    host = aws_instance.plain.public_ip
  }
  provisioner "remote-exec" {
    inline = ["systemctl restart app"]
  }
}

resource "terraform_data" "input" { # expect: missing-trigger "only updates the resource in place"
  input = aws_instance.stored.public_ip
  connection {
    host = self.input
  }
  provisioner "remote-exec" {
    inline = ["systemctl restart app"]
  }
}

locals {
  other = { ip = aws_instance.other.public_ip, release = "1.2" }
}

resource "terraform_data" "other_member" {
  triggers_replace = local.other.release # expect: missing-trigger "`aws_instance.other`"
  connection {
    host = local.other.ip
  }
  provisioner "remote-exec" {
    inline = ["systemctl restart app"]
  }
}

resource "terraform_data" "fixed_address" {
  triggers_replace = aws_instance.named.private_ip # expect: missing-trigger "`aws_instance.named`"
  connection {
    host = aws_instance.named.private_ip
  }
  provisioner "remote-exec" {
    inline = ["systemctl restart app"]
  }
}

resource "aws_eip" "front" {
  instance = aws_instance.behind.id
}

resource "terraform_data" "floating" {
  triggers_replace = aws_eip.front.public_ip # expect: missing-trigger "`aws_instance.behind`"
  connection {
    host = aws_eip.front.public_ip
  }
  provisioner "remote-exec" {
    inline = ["systemctl restart app"]
  }
}

resource "terraform_data" "each" { # expect: missing-trigger "`aws_instance.looped`"
  for_each = { for name in ["a"] : name => { ip = aws_instance.looped.public_ip } }
  connection {
    host = each.value.ip
  }
  provisioner "remote-exec" {
    inline = ["systemctl restart app"]
  }
}

resource "terraform_data" "playbook" { # expect: missing-trigger "`aws_instance.played`"
  provisioner "local-exec" {
    command = "ansible-playbook -i ${aws_instance.played.public_ip}, site.yml"
  }
}

resource "terraform_data" "wait" { # expect: missing-trigger note "`aws_instance.waited`"
  connection {
    host = aws_instance.waited.public_ip
  }
  provisioner "remote-exec" {
    inline = ["sleep 30"]
  }
}

resource "azurerm_public_ip" "vm" {}
resource "azurerm_network_interface" "vm" {
  ip_configuration {
    public_ip_address_id = azurerm_public_ip.vm.id
  }
}
resource "azurerm_linux_virtual_machine" "vm" {
  network_interface_ids = [azurerm_network_interface.vm.id]
}

resource "terraform_data" "interface" { # expect: missing-trigger "`azurerm_linux_virtual_machine.vm`"
  connection {
    host = azurerm_public_ip.vm.ip_address
  }
  provisioner "remote-exec" {
    inline = ["systemctl restart app"]
  }
}

module "registry" {
  source = "example/server/aws"
}

resource "terraform_data" "unread_module" { # expect: missing-trigger note "the machine of `module.registry`"
  connection {
    host = module.registry.ip
  }
  provisioner "remote-exec" {
    inline = ["systemctl restart app"]
  }
}

# expect: interactive-command main.tf:91

resource "aws_instance" "kept" {
  lifecycle {
    ignore_changes = [ami, user_data]
  }
}

resource "terraform_data" "on_kept" { # expect: missing-trigger note "`aws_instance.kept`"
  connection {
    host = aws_instance.kept.public_ip
  }
  provisioner "remote-exec" {
    inline = ["systemctl restart app"]
  }
}
