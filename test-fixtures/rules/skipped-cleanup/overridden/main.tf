resource "terraform_data" "seat" {
  provisioner "local-exec" { # expect: skipped-cleanup "override file"
    when    = destroy
    command = "release"
  }
}
