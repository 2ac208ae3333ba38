resource "terraform_data" "removed" {
  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}

resource "terraform_data" "forgotten" {
  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}

resource "terraform_data" "renamed" {
  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}

resource "terraform_data" "other_file" {
  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}

resource "terraform_data" "switched_off" {
  count = 0

  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}

resource "terraform_data" "no_cleanup" {}

module "old" {
  source = "./child"
}

module "kept" {
  source = "./kept"
}
