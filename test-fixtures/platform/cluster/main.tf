variable "network" {}

resource "terraform_data" "server" {
  input = var.network

  provisioner "local-exec" {
    command = <<-SH
      k3sup install --host server.example.com \
        --user admin \
        --k3s-channel stable
      echo "The server is ready"
    SH
  }
}

resource "terraform_data" "node" {
  count = 2
  input = terraform_data.server.id

  provisioner "local-exec" {
    command = "kubectl uncordon node-${count.index}"
  }

  provisioner "local-exec" {
    when    = destroy
    command = "kubectl drain --timeout=5m node-${count.index}"
  }
}

output "id" { value = terraform_data.server.id }
