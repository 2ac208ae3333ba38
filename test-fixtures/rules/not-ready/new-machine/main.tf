resource "aws_instance" "cache" {
  connection {
    host = self.public_ip
  }

  provisioner "remote-exec" {
    inline = [
      "set -e",
      # expect: not-ready +1 "cloud-init may still"
      "apt-get update",
      "apt-get install -y nginx",
    ]
  }
}

resource "aws_instance" "web" {
  provisioner "local-exec" {
    # expect: not-ready +1 "the sshd of"
    command = "scp -o StrictHostKeyChecking=accept-new a ${self.public_ip}:"
  }
}

resource "libvirt_domain" "seeded" {
  cloudinit = libvirt_cloudinit_disk.seed.id

  connection {
    host = self.network_interface[0].addresses[0]
  }

  provisioner "remote-exec" {
    inline = [
      # expect: not-ready +1 "cloud-init may still"
      "apt-get install -y nginx",
    ]
  }
}

resource "libvirt_cloudinit_disk" "seed" {}
