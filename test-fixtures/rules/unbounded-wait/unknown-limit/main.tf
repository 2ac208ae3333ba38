variable "tries" {}

resource "terraform_data" "queue" {
  provisioner "local-exec" {
    command = "n=0; until queuectl ping; do n=$((n + 1)); [ $n -lt ${var.tries} ] || exit 1; sleep 3; done"
  }
}
