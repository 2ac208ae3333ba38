action "local_command" "before" {
  config {
    command   = "mkdir"
    arguments = ["before"] # expect: not-idempotent main.tf:3
  }
}

action "local_command" "once" {
  config {
    command   = "mkdir"
    arguments = ["once"]
  }
}

action "local_command" "every_apply" {
  config {
    command   = "sh"
    arguments = ["-c", "mkdir every"] # expect: not-idempotent
  }
}

resource "terraform_data" "app" {
  lifecycle {
    action_trigger {
      events  = [before_create]
      actions = [action.local_command.before]
    }
    action_trigger {
      events  = [after_create]
      actions = [action.local_command.once]
    }
  }
}

resource "terraform_data" "always" {
  triggers_replace = timestamp()

  lifecycle {
    action_trigger {
      events  = [after_create]
      actions = [action.local_command.every_apply]
    }
  }
}
