removed {
  from = terraform_data.inner

  lifecycle {
    destroy = true
  }

  provisioner "local-exec" { # expect: skipped-cleanup "in a child module"
    when    = destroy
    command = "release"
  }
}
