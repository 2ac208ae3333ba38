resource "aws_eks_cluster" "main" {}

resource "terraform_data" "metrics" {
  depends_on = [aws_eks_cluster.main]

  provisioner "local-exec" {
    command = "kubectl apply -f metrics.yaml" # expect: missing-retry "is new"
  }
}

resource "terraform_data" "ingress" {
  depends_on = [aws_eks_cluster.main]

  provisioner "local-exec" {
    command = "kubectl apply -f ingress.yaml"
  }
}
