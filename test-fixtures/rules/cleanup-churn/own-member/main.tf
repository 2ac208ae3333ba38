variable "nodes" {}
variable "enabled" {}

resource "terraform_data" "indexed" {
  count            = length(var.nodes)
  triggers_replace = var.nodes[count.index]

  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}

resource "terraform_data" "switched" {
  count            = var.enabled ? 1 : 0
  triggers_replace = [var.enabled, var.nodes]

  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}

resource "null_resource" "ignored" {
  triggers = { run = timestamp() }

  lifecycle {
    ignore_changes = [triggers["run"]]
  }

  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}

resource "terraform_data" "no_cleanup" {
  triggers_replace = timestamp()
}
