# expect: syntax-error more.tf.json:3 "not valid JSON"

resource "terraform_data" "sound" {
  provisioner "local-exec" {
    # The variable may be declared in a file that does not parse.
    command = "mkdir ${var.folder}" # expect: not-idempotent
  }
}
