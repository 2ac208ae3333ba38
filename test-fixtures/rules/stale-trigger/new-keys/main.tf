# expect: stale-trigger +7 "try(self.triggers.zone"

resource "null_resource" "a" {
  triggers = { name = "a", zone = "z" }

  provisioner "local-exec" {
    when    = destroy
    command = "release ${self.triggers.name} ${self.triggers.zone}"
  }
}

# expect: stale-trigger +7 note "Apply once"

resource "terraform_data" "b" {
  input = { name = "b", zone = "z" }

  provisioner "local-exec" {
    when    = destroy
    command = "release ${self.input.zone}"
  }
}

# expect: stale-trigger +7 "without `for_each`"

resource "terraform_data" "c" {
  for_each = toset(["x"])

  provisioner "local-exec" {
    when    = destroy
    command = "release ${each.key}"
  }
}

# expect: stale-trigger +7

resource "terraform_data" "d" {
  triggers_replace = { zone = "z" }

  provisioner "local-exec" {
    when    = destroy
    command = "release ${self.triggers_replace.zone}"
  }
}

moved {
  from = terraform_data.old_name
  to   = terraform_data.d
}
