# expect: not-idempotent redirected.sh:1 # expect: not-idempotent piped.sh:1

variable "task" {}

resource "terraform_data" "steps" {
  provisioner "local-exec" {
    command = "bash < redirected.sh"
  }

  provisioner "local-exec" {
    command = "cat piped.sh | sh"
  }

  provisioner "local-exec" {
    command = "sh < gone.sh" # expect: unread-script note
  }

  provisioner "local-exec" {
    command = "set -e; for f in steps/*.sh; do sh $f; done" # expect: unread-script note
  }

  provisioner "local-exec" {
    command = "sh -c '${var.task}'" # expect: unread-script note
  }

  provisioner "local-exec" {
    command = "eval '${var.task}'" # expect: unread-script note
  }

  provisioner "local-exec" {
    command = "python3 -c 'import setup'" # expect: unread-script note
  }

  provisioner "local-exec" {
    command = "port=$(python3 -c 'print(80)')"
  }
}

# expect: missing-trigger main.tf:7 note
