variable "api_token" {
  sensitive = true
}

source "qemu" "plain" {}

source "qemu" "terminal" {
  ssh_pty = true
}

build {
  sources = ["source.qemu.plain"]

  provisioner "shell" {
    inline = ["sudo reboot"] # expect: reboot-drops-connection "expect_disconnect"
  }

  provisioner "shell" {
    inline            = ["sudo reboot"]
    expect_disconnect = true
  }

  provisioner "shell" {
    inline           = ["sudo reboot"]
    valid_exit_codes = [0, 2300218]
  }

  # Without a terminal no pager opens, and a job gets no hangup.
  provisioner "shell" {
    inline = ["systemctl status app", "agent >agent.log 2>&1 &"]
  }

  provisioner "shell" {
    inline = ["agent &"] # expect: lost-background-job "keeps the step open"
  }

  # Packer masks a sensitive value in its output.
  provisioner "shell" {
    env    = { API_TOKEN = var.api_token }
    inline = ["set -x", "register \"$API_TOKEN\""]
  }
}

build {
  sources = ["source.qemu.terminal"]

  provisioner "shell" {
    inline = ["systemctl status app"] # expect: interactive-command "pager"
  }

  provisioner "shell" {
    inline = ["agent >agent.log 2>&1 &"] # expect: lost-background-job "is killed"
  }
}

# macOS splits the options of a first line.
build {
  sources = ["source.tart-cli.mac"]

  provisioner "shell" {
    inline_shebang = "/bin/bash -e -o pipefail"
    inline         = ["echo ready"]
  }
}
