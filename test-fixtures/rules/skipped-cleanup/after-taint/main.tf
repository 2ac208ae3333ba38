resource "aws_instance" "later_command" {
  provisioner "local-exec" {
    command = "consul services register web.hcl && appctl start"
  }

  provisioner "local-exec" { # expect: skipped-cleanup "if the creation fails after `consul services register`"
    when    = destroy
    command = "consul services deregister web.hcl"
  }
}

resource "aws_instance" "later_step" {
  provisioner "local-exec" {
    command = "consul services register web.hcl"
  }

  provisioner "local-exec" {
    command = "appctl start"
  }

  provisioner "local-exec" { # expect: skipped-cleanup "Move `consul services register` and its cleanup"
    when    = destroy
    command = "consul services deregister web.hcl"
  }
}

# Nothing can fail after the work.
resource "aws_instance" "work_comes_last" {
  provisioner "local-exec" {
    command = "appctl start && consul services register web.hcl"
  }

  provisioner "local-exec" {
    when    = destroy
    command = "consul services deregister web.hcl"
  }
}

# A failure of the later step taints nothing.
resource "aws_instance" "later_step_continues" {
  provisioner "local-exec" {
    command = "consul services register web.hcl"
  }

  provisioner "local-exec" {
    on_failure = continue # expect: ignored-error
    command    = "appctl start"
  }

  provisioner "local-exec" {
    when    = destroy
    command = "consul services deregister web.hcl"
  }
}

# The cleanup undoes nothing that the creation did.
resource "aws_instance" "other_program" {
  provisioner "local-exec" {
    command = "appctl migrate && appctl start"
  }

  provisioner "local-exec" {
    when    = destroy
    command = "consul services deregister web.hcl"
  }
}

# The replacement does the same work again, so the cleanup still has its turn.
resource "terraform_data" "no_object" {
  provisioner "local-exec" {
    command = "consul services register web.hcl && appctl start"
  }

  provisioner "local-exec" {
    when    = destroy
    command = "consul services deregister web.hcl"
  }
}
