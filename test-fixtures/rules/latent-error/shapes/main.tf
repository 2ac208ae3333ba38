resource "terraform_data" "steps" {
  triggers_replace = ["a"]

  provisioner "local-exec" {
    interpreter = ["/bin/bash -c"] # expect: latent-error "item of its own"
    command     = "true"           # expect: unread-script note
  }

  provisioner "local-exec" {
    when    = destroy
    command = "echo ${self.triggers_replace[0]} ${self.triggers_replace.name}" # expect: latent-error "no key `name`"
  }
}
