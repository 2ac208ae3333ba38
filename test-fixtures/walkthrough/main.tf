locals {
  nodes = ["alpha", "bravo", "charlie"]
}

resource "terraform_data" "node" {
  count            = length(local.nodes)
  triggers_replace = local.nodes[count.index]

  provisioner "local-exec" {
    command = <<-SH
      set -e
      mkdir ${self.triggers_replace}
      kubectl uncordon ${self.triggers_replace}
    SH
  }

  provisioner "local-exec" {
    when    = destroy
    command = <<-SH
      set -e
      kubectl drain --timeout=5m ${self.triggers_replace}
      rm -rf ${self.triggers_replace}
    SH
  }
}

resource "terraform_data" "ingress" {
  triggers_replace = terraform_data.node[*].id
}
