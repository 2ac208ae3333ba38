# expect: unchecked-http push.sh:3 "--fail"

resource "terraform_data" "schema" {
  provisioner "local-exec" {
    working_dir = path.module
    command     = "sh ./push.sh"
  }
}

# expect: missing-trigger main.tf:6 note
