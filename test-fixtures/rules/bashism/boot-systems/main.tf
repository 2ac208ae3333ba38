variable "image" {}

resource "hcloud_server" "red_hat" {
  # expect: bashism +5 note "seems to be bash"
  user_data = <<-EOT
    #cloud-config
    yum_repos: {}
    bootcmd:
      - if [[ -f /a ]]; then echo a; fi
  EOT
}

resource "hcloud_server" "either" {
  # expect: bashism +6
  user_data = <<-EOT
    #cloud-config
    yum_repos: {}
    apt: {}
    bootcmd:
      - if [[ -f /b ]]; then echo b; fi
  EOT
}

resource "hcloud_server" "by_image" {
  # expect: masked-failure +9
  # expect: bashism +9
  user_data = <<-EOT
    #cloud-config
    runcmd:
    %{~ if var.image == "suse" }
      - if [[ -f /c ]]; then rpm -qa || dpkg --list; fi
      - rpm --import /etc/key
    %{~ else }
      - dpkg --add-architecture i386
      - if [[ -f /d ]]; then rpm -qa || dpkg --list; fi
    %{~ endif }
  EOT
}

resource "hcloud_server" "shared_line" {
  # expect: bashism +9
  user_data = <<-EOT
    #cloud-config
    %{~ if var.image == "suse" }
    zypper: {}
    %{~ else }
    apt: {}
    %{~ endif }
    runcmd:
      - if [[ -f /e ]]; then echo e; fi
  EOT
}
