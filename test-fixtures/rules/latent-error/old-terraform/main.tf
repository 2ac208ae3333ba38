terraform {
  required_version = "~> 0.14"
}

resource "terraform_data" "app" {
  triggers_replace = timestamp()
  connection {
    host = "192.0.2.10"
  }
  provisioner "file" {
    content     = "true"
    destination = "~/a.conf"
  }
}
