resource "terraform_data" "nested" {
  triggers_replace = { seat = { a = 1, b = 2 } }

  provisioner "local-exec" {
    when    = destroy
    command = "licencectl return ${self.triggers_replace.seat.b}" # expect: stale-trigger "`b`"
  }
}

resource "terraform_data" "listed" {
  triggers_replace = ["a", "b"]

  provisioner "local-exec" {
    when    = destroy
    command = "licencectl return ${self.triggers_replace[1]}" # expect: stale-trigger
  }
}

resource "terraform_data" "guarded" {
  triggers_replace = { b = 2 }

  provisioner "local-exec" {
    when    = destroy
    command = "licencectl return ${can(self.triggers_replace.b) ? self.triggers_replace.b : 0}"
  }
}

resource "terraform_data" "absent" {
  triggers_replace = { b = 2 }

  provisioner "local-exec" {
    when    = destroy
    command = "licencectl return ${self.triggers_replace.b}"
  }
}

resource "terraform_data" "deposed" {
  triggers_replace = { b = 2 }

  lifecycle {
    create_before_destroy = true
  }

  provisioner "local-exec" { # expect: skipped-cleanup
    when    = destroy
    command = "licencectl return ${self.triggers_replace.b}"
  }
}
