resource "hcloud_server" "query_alone" {
  # expect: bashism +3 note "seems to be bash"
  user_data = <<-EOT
    #!/bin/sh
    if [[ -f /f ]]; then rpm -qa; fi
  EOT
}

resource "hcloud_server" "no_sign" {
  # expect: bashism +3
  user_data = <<-EOT
    #!/bin/sh
    if [[ -f /g ]]; then echo g; fi
  EOT
}
