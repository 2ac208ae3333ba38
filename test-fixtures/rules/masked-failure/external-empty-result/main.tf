# If `aws` fails in these two, nothing is printed, and the provider refuses that.
data "external" "piped" {
  program = ["sh", "-c", "aws sts get-caller-identity | jq '{account: .Account}'"]
}

data "external" "assigned" {
  program = ["sh", "-c", "identity=$(aws sts get-caller-identity); echo \"$identity\" | jq '{account: .Account}'"]
}

data "external" "spliced" {
  program = ["sh", "-c", "id=$(aws sts get-caller-identity); jq -n --arg id \"$id\" '{id: $id}'"] # expect: masked-failure
}

action "local_command" "on_input" {
  config {
    command = "sh"
    # expect: masked-failure +2
    stdin = <<-EOT
      psql -f seed.sql
      echo done
    EOT
  }
}
