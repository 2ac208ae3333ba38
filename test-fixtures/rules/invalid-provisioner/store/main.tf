resource "terraform_data" "stored" {
  store {
    input = "mkdir out" # expect: not-idempotent
  }

  provisioner "local-exec" {
    command = self.store.output
  }
}

resource "terraform_data" "secret" {
  store {
    input     = "hunter2"
    sensitive = true
  }

  provisioner "local-exec" {
    command = "licencectl take ${self.store.sensitive_output}" # expect: secret-in-command
  }
}

resource "terraform_data" "no_store" {
  provisioner "local-exec" {
    command = "echo ${self.store.output}" # expect: invalid-provisioner "has no attribute `store`"
  }
}
