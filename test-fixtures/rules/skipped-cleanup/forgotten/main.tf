resource "terraform_data" "forgotten" {
  lifecycle {
    destroy               = false
    create_before_destroy = true
  }

  provisioner "local-exec" { # expect: skipped-cleanup "`destroy = false` only forgets"
    when    = destroy
    command = "licencectl return"
  }
}

resource "terraform_data" "destroyed" {
  lifecycle {
    destroy = true
  }

  provisioner "local-exec" {
    when    = destroy
    command = "licencectl return"
  }
}
