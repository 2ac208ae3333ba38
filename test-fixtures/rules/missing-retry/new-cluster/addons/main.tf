variable "endpoint" {}
variable "region" {}

locals {
  kubectl = "kubectl --server ${var.endpoint}"
}

resource "terraform_data" "first" {
  provisioner "local-exec" {
    command = "${local.kubectl} apply -f a.yaml" # expect: missing-retry note "`aws_eks_cluster.this` is new"
  }

  provisioner "local-exec" {
    command = "${local.kubectl} apply -f b.yaml"
  }
}

resource "terraform_data" "after_first" {
  depends_on = [terraform_data.first]

  provisioner "local-exec" {
    command = "${local.kubectl} apply -f c.yaml"
  }
}

resource "kubernetes_namespace" "app" {}

resource "terraform_data" "after_the_provider" {
  provisioner "local-exec" {
    command = "${local.kubectl} apply -n ${kubernetes_namespace.app.id} -f d.yaml"
  }
}

resource "terraform_data" "polls_first" {
  provisioner "local-exec" {
    command = "timeout 90 sh -c 'until ${local.kubectl} get nodes; do sleep 1; done' && ${local.kubectl} apply -f e.yaml"
  }
}

resource "terraform_data" "another_cluster" {
  provisioner "local-exec" {
    command = "kubectl --context ${var.region} apply -f f.yaml"
  }
}
