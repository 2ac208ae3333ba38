resource "terraform_data" "script" {
  provisioner "local-exec" {
    command = "sh ${path.module}/start.sh" # expect: missing-trigger "`start.sh` has changed"
  }
}
