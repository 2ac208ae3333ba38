resource "terraform_data" "users" {
  provisioner "local-exec" {
    command = "appctl users > users.json"
  }
}

resource "terraform_data" "roles" {
  provisioner "local-exec" {
    command = "appctl roles > roles.json"
  }
}

resource "terraform_data" "both" {
  provisioner "local-exec" {
    command = "appctl load users.json roles.json"
  }

  depends_on = [terraform_data.roles, terraform_data.users]
}

resource "terraform_data" "listed" {
  depends_on = [terraform_data.roles, terraform_data.users]

  provisioner "local-exec" {
    command = "appctl load users.json"
  }
}
