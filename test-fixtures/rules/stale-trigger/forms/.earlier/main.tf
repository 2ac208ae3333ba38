resource "terraform_data" "nested" {
  triggers_replace = { seat = { a = 1 } }

  provisioner "local-exec" {
    when    = destroy
    command = "licencectl return ${1}"
  }
}

resource "terraform_data" "listed" {
  triggers_replace = ["a"]

  provisioner "local-exec" {
    when    = destroy
    command = "licencectl return ${1}"
  }
}

resource "terraform_data" "guarded" {
  triggers_replace = {}

  provisioner "local-exec" {
    when    = destroy
    command = "licencectl return ${1}"
  }
}

resource "terraform_data" "absent" {
  count = 0

  provisioner "local-exec" {
    when    = destroy
    command = "licencectl return ${1}"
  }
}

resource "terraform_data" "deposed" {
  triggers_replace = {}

  provisioner "local-exec" {
    when    = destroy
    command = "licencectl return ${1}"
  }
}

