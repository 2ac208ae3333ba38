action "local_command" "one_string" {
  config {
    command = "kubectl apply -f app.yaml" # expect: latent-error "No shell splits this"
  }
}

action "local_command" "words" {
  config {
    command   = "kubectl"
    arguments = ["apply", null, "-f", "-"]
    stdin     = "kind: Namespace"
  }
}
