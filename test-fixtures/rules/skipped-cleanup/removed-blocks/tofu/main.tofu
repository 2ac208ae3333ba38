removed {
  from = terraform_data.bare

  provisioner "local-exec" { # expect: skipped-cleanup "OpenTofu needs it"
    when    = destroy
    command = "release"
  }
}

removed {
  from = terraform_data.explicit

  lifecycle {
    destroy = true
  }

  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}
