resource "terraform_data" "agent" {
  provisioner "local-exec" {
    command = <<-SH
      set -e
      kubectl create namespace agent
      helm upgrade --install agent ./chart
    SH
  }

  provisioner "local-exec" {
    on_failure = continue
    command    = "helm upgrade --install alerts ./alerts"
  }
}

resource "terraform_data" "app" {
  input = terraform_data.agent.id

  provisioner "local-exec" {
    command = "helm upgrade --install app ./app | tee deploy.log"
  }
}
