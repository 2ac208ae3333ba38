variable "failing" {
  default = ""
}

variable "release" {
  default = "1"
}

action "local_command" "log" {
  for_each = toset(["prepare", "seed", "announce", "drain", "resume", "unused"])

  config {
    command   = "sh"
    arguments = ["-c", "echo ${each.key} | tee -a actions.log; test ${each.key} != '${var.failing}'"]
  }
}

resource "terraform_data" "app" {
  input = var.release

  provisioner "local-exec" {
    command = "test install != '${var.failing}'"
  }

  lifecycle {
    action_trigger {
      events  = [before_create]
      actions = [action.local_command.log["prepare"]]
    }
    action_trigger {
      events  = [after_create]
      actions = [action.local_command.log["seed"], action.local_command.log["announce"]]
    }
    action_trigger {
      events  = [before_update]
      actions = [action.local_command.log["drain"]]
    }
    action_trigger {
      events  = [after_update]
      actions = [action.local_command.log["resume"]]
    }
    action_trigger {
      events    = [before_create, before_update]
      actions   = [action.local_command.log["unused"]]
      condition = var.release == "never"
    }
  }
}

resource "terraform_data" "dns" {
  depends_on = [terraform_data.app]
}
