variable "with_cache" {}

build {
  sources = ["source.qemu.app", "source.docker.app"]

  provisioner "shell" {
    inline = ["systemctl enable one", "echo done"]
  }

  provisioner "shell" {
    execute_command = "chmod +x {{.Path}}; sudo sh -c '{{.Vars}} {{.Path}}'"
    inline          = ["systemctl enable two", "echo done"]
  }

  provisioner "shell" {
    execute_command = "echo packer | {{.Vars}} sudo -S -E bash '{{.Path}}'"
    inline          = ["systemctl enable three", "echo done"] # expect: masked-failure "set -e"
  }

  provisioner "shell" {
    execute_command = "{{.Vars}} {{.Path}} | tee /tmp/build.log" # expect: masked-failure "pipefail"
    inline          = ["systemctl enable four"]
  }

  provisioner "shell" {
    inline = ["#!/bin/bash", "systemctl enable five", "echo done"] # expect: masked-failure
  }

  provisioner "shell-local" {
    inline = ["#!/bin/bash", "systemctl enable six", "echo done"]
  }

  provisioner "shell" {
    inline = ["systemctl enable seven", "echo done"] # expect: masked-failure
    override = {
      app = { inline_shebang = "/bin/bash" }
    }
  }

  provisioner "shell" {
    inline = [var.with_cache ? "systemctl enable cache | cat" : "true"] # expect: masked-failure
  }

  provisioner "file" {
    only        = ["qemu.app"]
    content     = "enable() { systemctl enable \"$1\" | cat; }" # expect: masked-failure
    destination = "/opt/lib/units.sh"
  }

  provisioner "shell" {
    except           = ["docker.app"]
    environment_vars = ["LIB=/opt/lib"]
    execute_command  = "sudo sh -c '{{.Vars}} {{.Path}}'"
    inline_shebang   = "/bin/bash -e"
    inline           = ["source $LIB/units.sh", "enable eight"]
  }

  dynamic "provisioner" {
    labels   = ["shell"]
    for_each = ["nine", "ten"]
    content {
      inline = ["systemctl enable ${provisioner.value} | cat"] # expect: masked-failure
    }
  }

  provisioner "shell" {
    inline            = ["systemctl enable eleven", "echo done"]
    continue_on_error = true # expect: ignored-error "the build succeeds"
  }

  provisioner "shell" {
    inline           = ["systemctl enable twelve"]
    valid_exit_codes = [0, 2]
  }

  provisioner "powershell" {
    inline = ["Enable-Thing"] # expect: unread-script note "PowerShell"
  }

  error-cleanup-provisioner "shell-local" {
    inline = ["licencectl return | cat"] # expect: masked-failure
  }

  post-processors {
    post-processor "shell-local" {
      command = "imagectl publish | cat" # expect: masked-failure
    }
  }
}
