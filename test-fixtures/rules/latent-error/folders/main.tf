# An image may bring /opt/app, and a step makes /tmp/app.
resource "terraform_data" "app" {
  triggers_replace = timestamp()
  connection {
    host = "192.0.2.10"
  }
  provisioner "file" {
    content     = "true"
    destination = "/opt/app/a.conf"
  }
  provisioner "remote-exec" {
    inline = ["mkdir -p /tmp/app"]
  }
  provisioner "file" {
    content     = "true"
    destination = "/tmp/app/a.conf"
  }
}

resource "terraform_data" "late" {
  triggers_replace = timestamp()
  connection {
    host = "192.0.2.11"
  }
  provisioner "file" {
    content     = "true"
    # expect: latent-error +1 "Nothing makes the folder"
    destination = "/srv/site/a.conf"
  }
  provisioner "remote-exec" {
    inline = ["mkdir -p /srv/site"]
  }
}

resource "aws_instance" "unpacked" {
  connection {
    host = self.public_ip
  }
  provisioner "remote-exec" {
    inline = ["set -e", "cd /tmp", "git clone /srv/git/shop.git", "tar xzf /opt/blog.tgz -C /var/tmp"]
  }
  provisioner "file" {
    content     = "true"
    destination = "/tmp/shop/conf/a.conf"
  }
  provisioner "file" {
    content     = "true"
    destination = "/var/tmp/press/a.conf"
  }
}
