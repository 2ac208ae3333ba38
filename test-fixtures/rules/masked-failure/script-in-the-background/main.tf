# expect: masked-failure tidy.sh:1 note

resource "terraform_data" "nodes" {
  provisioner "local-exec" {
    command = "sh tidy.sh >/dev/null 2>&1 &"
  }
}
