resource "terraform_data" "steps" {
  provisioner "local-exec" {
    command = "[[ -f done ]] || sh setup.sh"
  }

  provisioner "local-exec" {
    command = "sh checks.sh"
  }

  provisioner "remote-exec" {
    connection {
      host = "192.0.2.1"
    }
    inline = [
      "kubectl delete ns old", # exposed by set -e
      "sudo mkdir /opt/app",   # so is this
      "./install /opt/app",
    ]
  }

  provisioner "remote-exec" {
    connection {
      host = "192.0.2.2"
    }
    inline = ["source /etc/profile"]
  }
}
