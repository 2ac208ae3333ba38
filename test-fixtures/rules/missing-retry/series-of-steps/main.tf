resource "terraform_data" "operator" {
  provisioner "local-exec" {
    command = "kubectl apply -f https://example.com/crds.yaml" # expect: missing-retry note
  }

  provisioner "local-exec" {
    command = "kubectl apply -f https://example.com/core.yaml"
  }

  provisioner "local-exec" {
    command = "docker pull example.com/app:1" # expect: missing-retry note
  }

  provisioner "local-exec" {
    when    = destroy
    command = "kubectl delete -f https://example.com/core.yaml" # expect: not-idempotent
  }

  provisioner "local-exec" {
    when    = destroy
    command = "kubectl delete -f https://example.com/crds.yaml"
  }
}

resource "terraform_data" "dashboard" {
  provisioner "local-exec" {
    command = "kubectl apply -f https://example.com/dashboard.yaml" # expect: missing-retry note
  }
}
