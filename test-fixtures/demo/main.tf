resource "terraform_data" "agent" {
  provisioner "local-exec" {
    command = <<-SH
      set -e
      kubectl create namespace agent
      helm upgrade --install agent ./chart | tee deploy.log
    SH
  }
}
