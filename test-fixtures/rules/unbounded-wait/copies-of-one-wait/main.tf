resource "terraform_data" "bootstrap" {
  provisioner "local-exec" {
    command = "until [ -f kubeconfig ]; do sleep 2; done" # expect: unbounded-wait
  }
}

resource "terraform_data" "install" {
  provisioner "local-exec" {
    command = "until [ -f kubeconfig ]; do sleep 2; done"
  }
}

resource "terraform_data" "report" {
  provisioner "local-exec" {
    command = "until [ -f summary ]; do sleep 2; done" # expect: unbounded-wait
  }
}
