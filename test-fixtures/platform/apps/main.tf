variable "cluster" {}

resource "terraform_data" "ingress" {
  input = var.cluster

  provisioner "local-exec" {
    command = <<-SH
      set -e
      kubectl create namespace ingress
      helm upgrade --install ingress ./chart
    SH
  }
}

resource "terraform_data" "shop" { input = terraform_data.ingress.id }
resource "terraform_data" "alerts" { input = terraform_data.ingress.id }

output "address" { value = terraform_data.shop.output }
