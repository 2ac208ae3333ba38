resource "hcloud_server" "indented" {
  # expect: latent-error +2 "Whitespace stands before"
  user_data = <<EOT
    #!/bin/sh
    systemctl start app
  EOT
}

resource "hcloud_server" "comment_above" {
  # expect: latent-error +3 "not at the very start"
  user_data = <<-EOT
    # Owned by the platform team.
    #cloud-config
    runcmd: [systemctl start app]
  EOT
}

resource "hcloud_server" "misspelt" {
  user_data = "# cloud-config\nruncmd: [systemctl start app]" # expect: latent-error "`#cloud-config`"
}

resource "hcloud_server" "bare_command" {
  user_data = "apt-get install -y nginx" # expect: latent-error "no `#!` line"
}

resource "hcloud_server" "bare_yaml" {
  user_data = yamlencode({ runcmd = ["systemctl start app"] }) # expect: latent-error "no header"
}

resource "hcloud_server" "blank_line_above_cloud_config" {
  user_data = "\n#Cloud-Config\nruncmd: [systemctl start app]"
}

resource "aws_instance" "bottlerocket" {
  user_data = "[settings.kubernetes]\ncluster-name = \"a\"" # expect: unread-script note "TOML"
}

resource "aws_launch_template" "plain" {
  user_data = "#!/bin/sh\n/etc/eks/bootstrap.sh a" # expect: latent-error "takes Base64"
}

resource "aws_launch_template" "encoded" {
  user_data = base64encode("#!/bin/sh\n/etc/eks/bootstrap.sh a")
}

resource "digitalocean_droplet" "encoded" {
  user_data = base64encode("#!/bin/sh\nsystemctl start app") # expect: latent-error "takes plain text"
}

resource "aws_instance" "too_long" {
  user_data = "#!/bin/sh\n%{for n in range(1000)}# a comment with the number ${n}\n%{endfor}" # expect: latent-error "16384"
}

resource "aws_instance" "compressed" {
  user_data_base64 = base64gzip("#!/bin/sh\n%{for n in range(1000)}# a comment with the number ${n}\n%{endfor}")
}

variable "unset" {}

resource "aws_launch_template" "passed_on" {
  user_data = base64encode(var.unset)
}

resource "azurerm_linux_virtual_machine" "only_data" {
  custom_data = base64encode("#!/bin/sh\nsystemctl start app")
  user_data   = base64encode("role=web")
}
