resource "terraform_data" "deleted" {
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

resource "terraform_data" "destroyed_bare" {
  provisioner "local-exec" {
    when    = destroy
    command = "release"
  }
}

module "child" {
  source = "./child"
}
