resource "aws_eks_cluster" "this" {}

output "endpoint" {
  value = aws_eks_cluster.this.endpoint
}

output "region" {
  value = "eu-west-1"
}
