resource "terraform_data" "app" {
  triggers_replace = timestamp()
  connection {
    host = "192.0.2.10"
  }
  provisioner "remote-exec" {
    inline = ["dnf install -y nginx"]
  }
}

resource "terraform_data" "other" {
  triggers_replace = timestamp()
  connection {
    host = "192.0.2.11"
  }
  provisioner "remote-exec" {
    # expect: bashism +1
    inline = ["[[ -d /srv ]]"]
  }
}

resource "terraform_data" "same" {
  triggers_replace = timestamp()
  connection {
    host = "192.0.2.10"
  }
  provisioner "remote-exec" {
    # expect: bashism +1 note
    inline = ["[[ -d /srv ]]"]
  }
}
