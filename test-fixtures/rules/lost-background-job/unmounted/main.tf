resource "terraform_data" "unmounted" {
  provisioner "local-exec" {
    command = <<-EOT
      set -e
      qemu-nbd --socket=/tmp/disk.sock disk.qcow2 &
      nbdfuse /mnt/d --unix /tmp/disk.sock &
      squashfuse -f tools.img /mnt/tools &
      sleep 5
      fusermount -u /mnt/d
      umount /mnt/tools
    EOT
  }
}

resource "terraform_data" "persistent" {
  provisioner "local-exec" {
    # expect: lost-background-job +1 "keeps the step open"
    command = "qemu-nbd --persistent disk.qcow2 & umount /mnt/d"
  }
}

resource "terraform_data" "still_mounted" {
  provisioner "local-exec" {
    # expect: lost-background-job +1 "keeps the step open"
    command = "nbdfuse /mnt/d --unix /tmp/disk.sock &"
  }
}
