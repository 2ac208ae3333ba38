variable "steps" {
  type = list(string)
}

resource "terraform_data" "mistakes" {
  provisioner "local-exec" {
    comand = "true" # expect: invalid-provisioner "Did you mean `command`?"
  }

  provisioner "local-exec" {
    command    = var.steps # expect: invalid-provisioner "must be a string"
    on_failure = retry     # expect: invalid-provisioner "loop inside the script"
  }
  # expect: unread-script main.tf:11 note

  provisioner "local-exec" {
    command = "echo ${HOME}" # expect: invalid-provisioner "$${HOME}"
  }

  provisioner "local-exec" {
    command = "echo ${var.step}" # expect: invalid-provisioner "Did you mean `var.steps`?"
  }

  provisioner "localexec" { # expect: invalid-provisioner "Did you mean `local-exec`?"
  }
}

removed {
  from = terraform_data.old

  provisioner "local-exec" { # expect: invalid-provisioner "when = destroy"
    command = "true"
  }
}
