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
