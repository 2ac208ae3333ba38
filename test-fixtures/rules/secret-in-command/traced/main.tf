variable "token" {}

resource "terraform_data" "app" {
  provisioner "local-exec" {
    environment = { API_TOKEN = var.token }
    # expect: secret-in-command +1 "`set -x` prints"
    command = "set -ex; appctl login \"$API_TOKEN\""
  }
}

# Neither a length nor a here-string is shown.
resource "terraform_data" "quiet" {
  provisioner "local-exec" {
    environment = { API_TOKEN = var.token }
    command = "set -ex; echo $${#API_TOKEN}; appctl login <<EOF\n$API_TOKEN\nEOF"
  }
}
