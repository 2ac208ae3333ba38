resource "null_resource" "a" {
  triggers = { name = "a" }

  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}

resource "terraform_data" "b" {
  input = { name = "b" }

  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}

resource "terraform_data" "c" {
  count = 2

  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}

resource "terraform_data" "old_name" {
  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}
