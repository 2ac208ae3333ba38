variable "zone" {}

resource "terraform_data" "certain" {
  input = { zone = var.zone }

  provisioner "remote-exec" { # expect: latent-error "has no connection"
    inline = ["true"]
  }

  provisioner "remote-exec" {
    inline = ["true", ""] # expect: latent-error "empty item"

    connection {
      host        = "192.0.2.1"
      type        = "telnet"        # expect: latent-error "no connection type"
      private_key = "~/.ssh/id_rsa" # expect: latent-error "file(...)"
    }
  }

  provisioner "local-exec" {
    command = "" # expect: latent-error "empty"
  }

  provisioner "local-exec" {
    when    = destroy
    command = "echo ${self.input.zome}" # expect: latent-error "Did you mean `zone`?"
  }

  provisioner "local-exec" {
    when = destroy
    _ {
      command = "echo ${var.zone}" # expect: latent-error "not available at destroy time"
    }
  }
}
