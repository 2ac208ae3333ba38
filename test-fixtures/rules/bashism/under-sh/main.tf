# expect: bashism bash.sh:2 "Start the file with"

resource "terraform_data" "steps" {
  connection {
    host = "192.0.2.1"
  }

  provisioner "local-exec" {
    command = "source /etc/os-release" # expect: bashism "interpreter ="
  }

  provisioner "remote-exec" {
    inline = [
      "echo start",
      "#!/bin/bash",
      "set -o pipefail", # expect: bashism "very first line"
    ]
  }

  provisioner "local-exec" {
    command = "sh bash.sh"
  }
}

resource "terraform_data" "amazon_linux" {
  connection {
    host = "192.0.2.2"
    user = "ec2-user"
  }

  provisioner "remote-exec" {
    inline = ["source /etc/profile"] # expect: bashism note
  }
}
