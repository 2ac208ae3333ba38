resource "terraform_data" "agent" {
  provisioner "local-exec" {
    command = <<-SH
      set -e
      kubectl create namespace agent
      helm upgrade --install agent ./chart
    SH
  }
}

resource "terraform_data" "dns" { input = terraform_data.agent.id }
resource "terraform_data" "alerts" { input = terraform_data.agent.id }
resource "terraform_data" "app" { input = terraform_data.dns.output }
resource "terraform_data" "bucket" {}
