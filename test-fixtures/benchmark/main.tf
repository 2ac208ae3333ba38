resource "terraform_data" "agent" {
  input = var.cluster

  provisioner "local-exec" {
    command = "curl -o /tmp/agent.tgz https://example.com/agent.tgz"
  }
  provisioner "local-exec" {
    command = <<-SH
      kubectl create namespace agent
      helm upgrade --install agent ./chart
    SH
  }
  provisioner "local-exec" {
    on_failure = continue
    command    = "./register ${self.input}"
  }
  provisioner "local-exec" {
    when    = destroy
    command = "kubectl --context ${var.cluster} delete namespace agent"
  }
}

variable "cluster" {}
