# expect: not-idempotent files/one.sh:1
# expect: not-idempotent files/folder.sh:1
# expect: not-idempotent files/contents.sh:1
# expect: not-idempotent files/moved.sh:1
# expect: not-idempotent files/earlier.sh:1
# expect: not-idempotent files/leave.sh:1

resource "terraform_data" "upload" {
  connection {
    host = "192.0.2.1"
  }

  provisioner "file" {
    source      = "${path.module}/files/earlier.sh"
    destination = "/usr/local/bin/earlier"
  }
}

locals {
  after_upload = terraform_data.upload.id
}

resource "terraform_data" "steps" {
  triggers_replace = local.after_upload

  connection {
    host = "192.0.2.1"
  }

  provisioner "file" {
    source      = "files/one.sh"
    destination = "/home/admin/one.sh"
  }

  provisioner "file" {
    source      = "files"
    destination = "/tmp"
  }

  provisioner "file" {
    source      = "files/"
    destination = "/opt/app"
  }

  provisioner "file" {
    content     = "useradd content" # expect: not-idempotent
    destination = "content.sh"
  }

  provisioner "remote-exec" {
    inline = ["mv /tmp/files/moved.sh /usr/local/bin"]
  }

  provisioner "remote-exec" {
    inline = [
      "set -e",
      "chmod +x one.sh && ~/one.sh",
      "sh /tmp/files/folder.sh",
      "cd /opt/app",
      "./contents.sh",
      "sh $HOME/content.sh",
      "/usr/local/bin/moved.sh",
      "/usr/local/bin/earlier",
    ]
  }

  provisioner "remote-exec" {
    when   = destroy
    inline = ["/opt/app/leave.sh"]
  }
}

resource "terraform_data" "unrelated" {
  connection {
    host = "192.0.2.1"
  }

  provisioner "remote-exec" {
    inline = ["sh /opt/app/contents.sh"] # expect: unread-script note
  }
}

# expect: latent-error main.tf:60

# expect: masked-failure main.tf:57 note

# expect: missing-trigger main.tf:14 note
