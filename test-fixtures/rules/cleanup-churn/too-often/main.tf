variable "nodes" {}

locals {
  now = timestamp()
}

resource "aws_instance" "node" {
  count = length(var.nodes)
}

resource "null_resource" "always" {
  triggers = {
    name = "a"
    run  = "at-${local.now}" # expect: cleanup-churn "every apply"
  }

  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}

resource "terraform_data" "roster" {
  for_each         = toset(var.nodes)
  triggers_replace = join(",", var.nodes) # expect: cleanup-churn "every instance"

  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}

resource "terraform_data" "splat" {
  count            = length(var.nodes)
  triggers_replace = aws_instance.node[*].id # expect: cleanup-churn

  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}
