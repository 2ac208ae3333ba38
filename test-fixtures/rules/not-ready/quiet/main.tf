resource "aws_instance" "cache" {
  connection {
    host = self.public_ip
  }

  provisioner "remote-exec" {
    inline = [
      "timeout 600 cloud-init status --wait || [ $? -eq 2 ] || exit 1",
      "apt-get -o DPkg::Lock::Timeout=300 install -y nginx",
    ]
  }
}

# dnf waits for its lock, and tries its mirrors again.
resource "aws_instance" "rocky" {
  connection {
    host = self.public_ip
  }

  provisioner "remote-exec" {
    inline = [
      "dnf install -y nginx",
    ]
  }
}

# A comment for the rule whose place it takes covers it.
resource "aws_instance" "old" {
  connection {
    host = self.public_ip
  }

  # failpath-ignore: missing-retry
  provisioner "remote-exec" {
    inline = [
      "apt-get install -y nginx",
    ]
  }
}

# A template of this kind of machine has no cloud-init, unless the machine is given a boot script.
resource "vsphere_virtual_machine" "clone" {
  connection {
    host = self.default_ip_address
  }

  provisioner "remote-exec" {
    inline = [
      # expect: missing-retry +1
      "apt-get install -y nginx",
    ]
  }
}
