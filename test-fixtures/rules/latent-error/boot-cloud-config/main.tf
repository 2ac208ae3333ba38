resource "hcloud_server" "mapping" {
  # expect: latent-error +4 "a mapping"
  user_data = <<-EOT
    #cloud-config
    runcmd:
      - echo role: web
  EOT
}

resource "hcloud_server" "invalid" {
  # expect: latent-error +4 "not valid YAML"
  user_data = <<-EOT
    #cloud-config
    runcmd:
      - [ -f /a ] && echo b
  EOT
}

resource "hcloud_server" "written" {
  # expect: latent-error +8 "before `write_files`"
  # expect: latent-error +13 "execute bit"
  user_data = <<-EOT
    #cloud-config
    write_files:
      - {path: /opt/a.sh, content: "#!/bin/sh\necho a"}
      - {path: /opt/b.sh, content: "#!/bin/sh\necho b"}
    bootcmd:
      - sh /opt/a.sh
    runcmd:
      - set -e
      - sh /opt/a.sh
      - chmod +x /opt/b.sh
      - /opt/b.sh
      - /opt/a.sh
  EOT
}

resource "hcloud_server" "reboots" {
  # expect: latent-error +3 "ends this script"
  user_data = <<-EOT
    #!/bin/sh -e
    reboot
    systemctl enable app
  EOT
}

resource "hcloud_server" "agrees" {
  # expect: latent-error +5 "`yes` fails"
  user_data = <<-EOT
    #!/bin/bash
    yes | head -1
    set -eo pipefail
    yes | appctl install
    { yes || true; } | appctl upgrade
  EOT
}

data "cloudinit_config" "replaced" {
  dynamic "part" {
    for_each = ["a"]
    content {
      content = "#cloud-config\nruncmd: [systemctl start ${part.value}]"
    }
  }
  part {
    content = "#cloud-config\nruncmd: [systemctl start b]" # expect: latent-error "replaces that of an earlier part"
  }
}

resource "aws_launch_template" "replaced" {
  user_data = data.cloudinit_config.replaced.rendered
}

data "cloudinit_config" "appended" {
  part {
    content = "#cloud-config\nruncmd: [set -e, systemctl start a]"
  }
  part {
    merge_type = "list(append)+dict(recurse_array)+str()"
    content    = "#cloud-config\nruncmd: [systemctl start b, echo done]"
  }
}

resource "aws_launch_template" "appended" {
  user_data = data.cloudinit_config.appended.rendered
}
