data "aws_eks_cluster_auth" "main" {}

locals {
  cluster = { name = "main", token = data.aws_eks_cluster_auth.main.token }
}

resource "terraform_data" "other_key" {
  input = local.cluster
  provisioner "local-exec" {
    when        = destroy
    command     = "meshctl leave"
    environment = { MESH = self.input.name }
  }
}

resource "terraform_data" "tested" {
  provisioner "local-exec" {
    command = "appctl show > tested.json"
  }
  provisioner "local-exec" {
    when    = destroy
    command = "if [ -f tested.json ]; then cp tested.json /srv/archive/; fi"
  }
}

resource "terraform_data" "made_again" {
  provisioner "local-exec" {
    command = "appctl show > again.json"
  }
  provisioner "local-exec" {
    when    = destroy
    command = "appctl show > again.json && cp again.json /srv/archive/"
  }
}

resource "terraform_data" "committed" {
  provisioner "local-exec" {
    command = "appctl show > kept.json"
  }
  provisioner "local-exec" {
    when    = destroy
    command = "cp kept.json /srv/archive/"
  }
}

resource "terraform_data" "cleared" {
  provisioner "local-exec" {
    command = "appctl show > cleared.json"
  }
  provisioner "local-exec" {
    when    = destroy
    command = "rm -f cleared.json"
  }
}
