variable "db" {}

resource "terraform_data" "app" {
  provisioner "local-exec" {
    # expect: secret-in-command +1
    command = "dbctl login --user ${var.db.user} --password ${var.db.code}"
  }
}

resource "terraform_data" "variable" {
  provisioner "local-exec" {
    # expect: secret-in-command +1
    command = "PGPASSWORD='${var.db.code}' dbctl login"
  }
}

# These options take a path or a name.
resource "terraform_data" "quiet" {
  provisioner "local-exec" {
    command = "dbctl login --password-file ${var.db.file} --private-key ${var.db.key} --secret ${var.db.name}"
  }
}

variable "root" {}

resource "terraform_data" "by_option" {
  provisioner "local-exec" {
    # expect: secret-in-command +1
    command = "mysql -u ${var.root} -p${var.root} -e 'select 1'"
  }
}
