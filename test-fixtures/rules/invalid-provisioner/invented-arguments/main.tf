resource "terraform_data" "schema" {
  provisioner "local-exec" {
    command       = "migrate up"
    ignore_errors = true # expect: invalid-provisioner "on_failure = continue" # expect: ignored-error
  }

  provisioner "local-exec" {
    command       = "echo migrated"
    ignore_errors = true # expect: invalid-provisioner
  }

  provisioner "local-exec" {
    command        = "register-node" # expect: missing-retry "`retry_count` does not retry"
    retry_count    = 3               # expect: invalid-provisioner "until COMMAND"
    retry_interval = 10              # expect: invalid-provisioner
  }

  provisioner "local-exec" {
    command = "migrate status"
    timeout = "5m" # expect: invalid-provisioner "timeout 600"
  }
}
