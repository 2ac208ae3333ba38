resource "terraform_data" "queue" {
  provisioner "local-exec" {
    command    = "until nc -z queue 5672; do sleep 3; done" # expect: unbounded-wait
    on_failure = continue
  }
}
