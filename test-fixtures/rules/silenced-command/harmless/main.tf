resource "terraform_data" "steps" {
  provisioner "local-exec" {
    command = "rm /tmp/plan.json || true"
  }
}
