module "rendered" {
  source = "./rendered"
}

resource "aws_instance" "from_output" {
  user_data = module.rendered.text
}

data "template_file" "commands" {
  count    = 2
  template = "  - systemctl start app$${n}" # expect: masked-failure
  vars     = { n = count.index }
}

resource "aws_instance" "from_splat" {
  user_data = "#cloud-config\nruncmd:\n${join("\n", data.template_file.commands[*].rendered)}\n  - echo done"
}

resource "azurerm_linux_virtual_machine_scale_set" "nested" {
  extension {
    type     = "CustomScript"
    settings = jsonencode({ script = base64gzip("systemctl start app\necho done") }) # expect: masked-failure
  }
}

resource "hcloud_server" "provisioned" {
  # expect: masked-failure +4
  user_data = <<-EOT
    #!/bin/sh -e
    cat > /opt/later.sh <<'SCRIPT'
    systemctl start later
    echo done
    SCRIPT
    curl -fsS --retry 3 -o /opt/fetched.sh https://example.com/a.sh
  EOT

  connection {
    host = self.ipv4_address
  }

  provisioner "remote-exec" {
    inline = ["set -e", "timeout 600 cloud-init status --wait", "sh /opt/later.sh", "sh /opt/fetched.sh"]
  }
}
