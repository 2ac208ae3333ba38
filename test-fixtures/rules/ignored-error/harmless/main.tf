resource "terraform_data" "steps" {
  provisioner "local-exec" {
    command    = "echo deployed | logger; sleep 5; rm /tmp/plan.json"
    on_failure = continue
  }

  provisioner "local-exec" {
    command    = "curl -fsS --retry 3 -d text=deployed https://hooks.slack.com/services/T0"
    on_failure = continue
  }

  provisioner "local-exec" {
    command    = "migrate up"
    on_failure = fail
  }
}
