resource "terraform_data" "guarded" {
  input = { a = "1" }

  provisioner "local-exec" {
    command = can(self.input.b) && self.input.b == "1" ? "echo b" : "echo a"
  }

  provisioner "local-exec" {
    command = !contains(keys(self.input), "b") || self.input.b == "1" ? "echo b" : "echo a"
  }

  provisioner "local-exec" {
    command = self.input.b == "1" && can(self.input.b) ? "echo b" : "echo a"
  }
}

resource "terraform_data" "unguarded" {
  input = { a = "1" }

  provisioner "local-exec" {
    command = self.input.b == "1" && self.input.a == "1" ? "echo b" : "echo a" # expect: latent-error "has no key `b`"
  }
}
