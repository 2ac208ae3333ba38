variable "task" {}

resource "terraform_data" "steps" {
  provisioner "local-exec" {
    command = var.task # expect: unread-script note "--var"
  }

  provisioner "local-exec" {
    command = "./gone.sh" # expect: unread-script note "`./gone.sh` was not found"
  }

  provisioner "local-exec" {
    interpreter = ["pwsh", "-Command"]
    command     = "mkdir out; echo done" # expect: unread-script note "pwsh"
  }

  provisioner "local-exec" {
    command = "if true; then echo" # expect: unread-script note "bash -n"
  }

  provisioner "remote-exec" {
    inline = ["mkdir out", "echo done"] # expect: unread-script note "Windows"

    connection {
      type = "winrm"
      host = "192.0.2.1"
    }
  }
}

# expect: latent-error main.tf:18
