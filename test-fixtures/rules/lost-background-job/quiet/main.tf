resource "terraform_data" "app" {
  provisioner "local-exec" {
    command = "./server >server.log 2>&1 &"
  }
}

resource "terraform_data" "all" {
  provisioner "local-exec" {
    command = "exec >server.log 2>&1; ./server &"
  }
}

resource "terraform_data" "stopped" {
  provisioner "local-exec" {
    command = "kubectl port-forward svc/db 5432 & trap 'kill $!' EXIT; sleep 1"
  }
}
