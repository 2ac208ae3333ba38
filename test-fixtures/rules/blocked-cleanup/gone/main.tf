data "aws_eks_cluster_auth" "main" {}

locals {
  cluster = { name = "main", token = data.aws_eks_cluster_auth.main.token }
}

resource "terraform_data" "token" {
  input = local.cluster
  provisioner "local-exec" {
    when        = destroy
    command     = "meshctl leave"
    environment = { MESH = self.input.token } # expect: blocked-cleanup "has expired by then"
  }
}

resource "terraform_data" "own_file" {
  provisioner "local-exec" {
    command = "appctl show > own.json"
  }
  provisioner "local-exec" {
    when    = destroy
    command = "cp own.json /srv/archive/" # expect: blocked-cleanup "`own.json`"
  }
}

resource "terraform_data" "maker" {
  provisioner "local-exec" {
    command = "appctl show > shared.json"
  }
}

resource "terraform_data" "other_file" {
  depends_on = [terraform_data.maker]
  provisioner "local-exec" {
    when    = destroy
    command = "cp shared.json /srv/archive/" # expect: blocked-cleanup "`shared.json`"
  }
}

resource "terraform_data" "manifest" {
  provisioner "local-exec" {
    command = "helm template app ./chart > rendered.yaml"
  }
  provisioner "local-exec" {
    when = destroy
    # expect: blocked-cleanup +1 "`rendered.yaml`"
    command = "kubectl delete --ignore-not-found -f rendered.yaml"
  }
}
