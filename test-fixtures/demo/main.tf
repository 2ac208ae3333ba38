variable "cluster" {
  type = string
}

resource "terraform_data" "agent" {
  provisioner "local-exec" {
    command = <<-SH
      curl -fsSLo agent.yaml https://downloads.example.com/agent.yaml
      kubectl create namespace agent
      kubectl apply -n agent -f agent.yaml
      echo "agent installed"
    SH
  }
}
