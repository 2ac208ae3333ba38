# expect: crlf-script setup.sh:1 # expect: not-idempotent setup.sh:3

resource "terraform_data" "steps" {
  provisioner "local-exec" {
    # expect: crlf-script +2
    command = <<-SH
      echo one
    SH
  }

  provisioner "local-exec" {
    command = <<-SH
      ./setup.sh
    SH
  }
}
