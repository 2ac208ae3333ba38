resource "aws_eks_cluster" "main" {}

resource "terraform_data" "metrics" {
  depends_on = [aws_eks_cluster.main]

  provisioner "local-exec" {
    command = "kubectl apply -f metrics.yaml" # expect: missing-retry note "is new"
  }
}

resource "terraform_data" "ingress" {
  depends_on = [aws_eks_cluster.main]

  provisioner "local-exec" {
    command = "kubectl apply -f ingress.yaml"
  }
}

resource "kind_cluster" "test" {}

resource "terraform_data" "namespace" {
  depends_on = [kind_cluster.test]

  provisioner "local-exec" {
    command = "kubectl get ns app || kubectl create ns app" # expect: missing-retry note "`kubectl create ns`"
  }
}
