# expect: invalid-provisioner unescaped.tftpl:1 "$${HOME}"
# expect: invalid-provisioner broken.tftpl:1 "$${HOME:-/root}"

resource "terraform_data" "steps" {
  on_failure = "continue" # expect: invalid-provisioner "Move it into the provisioner"

  provisioner "local-exec" {
    command = templatefile("${path.module}/unescaped.tftpl", { name = "app" })
  }

  provisioner "local-exec" {
    command = templatefile("${path.module}/broken.tftpl", {}) # expect: unread-script note
  }
}

# expect: missing-trigger main.tf:12 note
