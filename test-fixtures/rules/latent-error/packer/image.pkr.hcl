variable "extra_script" {
  default = "bring-your-own.sh"
}

build {
  sources = ["source.qemu.app"]

  provisioner "shell" {
    # expect: unread-script +2 note "was not found"
    # expect: latent-error +1 "is not in the project"
    script = "${path.root}/absent.sh"
  }

  provisioner "shell" {
    script = var.extra_script
  }

  provisioner "file" {
    source      = "${path.root}/absent.conf" # expect: latent-error "is not in the project"
    destination = "/tmp/"
  }

  provisioner "file" {
    source      = "${path.root}/later.conf"
    destination = "/tmp/"
    generated   = true
  }

  provisioner "shell" {
    inline           = ["systemctl enable app"]
    valid_exit_codes = [2] # expect: latent-error "lacks 0"
  }

  provisioner "shell" {
    inline           = ["systemctl enable app", "exit 2"]
    valid_exit_codes = [2]
  }

  provisioner "shell" {
    inline_shebang = "#!/bin/bash -e" # expect: latent-error "leave out `#!`"
    inline         = ["echo ready"]
  }

  provisioner "shell" {
    environment_vars = ["QUIET"] # expect: latent-error "NAME=value"
    inline           = ["echo ready"]
  }

  provisioner "shell" {
    only   = ["source.qemu.app"] # expect: latent-error "`qemu.app`"
    inline = ["echo ready"]
  }

  provisioner "shell" {
    only   = ["docker.switched-off"]
    inline = ["echo ready"]
  }

  provisioner "shell" {
    environment_vars = ["TITLE=Base image"] # expect: latent-error "The blank in `TITLE`"
    execute_command  = "sudo sh -c '{{ .Vars }} {{ .Path }}'"
    inline           = ["echo \"$TITLE\""]
  }

  provisioner "shell" {
    environment_vars = ["TITLE=Base image"]
    execute_command  = "sudo env {{ .Vars }} {{ .Path }}"
    inline           = ["echo \"$TITLE\" {{ build_name }} {{ .Host }}"]
  }

  provisioner "shell" {
    inline = ["docker inspect --format '{{.State.Status}}' app"] # expect: latent-error "Packer expands this template"
  }

  provisioner "shell" { # expect: latent-error "has no script"
  }

  provisioner "shell-local" {
    inline = ["echo settings > made.conf"]
  }

  provisioner "file" {
    source      = "${path.root}/made.conf"
    destination = "/tmp/"
  }
}
