resource "terraform_data" "steps" {
  provisioner "local-exec" {
    command = "mkdir -p a" # failpath-ignore: not-idempotent # expect: unused-suppression "Remove it"
  }

  provisioner "local-exec" {
    command = "mkdir b" # failpath-ignore: not-idempotent, bashism # expect: unused-suppression "no `bashism`"
  }

  provisioner "local-exec" {
    command = "mkdir c" # failpath-ignore: not-idempotant # expect: unused-suppression "nearest is `not-idempotent`" # expect: not-idempotent
  }

  provisioner "local-exec" {
    command = "true" # failpath-ignore # expect: unused-suppression "names no rule"
  }
}

# expect: not-idempotent +7
resource "terraform_data" "one_line_only" {
  provisioner "local-exec" {
    command = <<-SH
      set -e
      # failpath-ignore: not-idempotent -- a lock
      mkdir first
      mkdir second
    SH
  }
}
