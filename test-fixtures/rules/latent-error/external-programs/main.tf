data "external" "one_string" {
  program = ["bash lookup.sh"] # expect: latent-error "No shell splits this"
}

data "external" "pipe" {
  program = ["cat", "versions.json", "|", "jq", "."] # expect: latent-error "only an argument"
}

data "external" "no_option" {
  program = ["bash", "git describe --tags"] # expect: latent-error "Without `-c`"
}

data "external" "filter" {
  program = ["jq", ".versions | map_values(tostring)", "versions.json"]
}

data "external" "literal" {
  program = ["echo", "{\"count\": 1}"] # expect: latent-error "without quotes"
}

data "external" "missing" {
  program = ["sh", "${path.module}/lookup.sh"] # expect: latent-error "Did you mean"
  # expect: unread-script main.tf:22 note
}

data "external" "in_folder" {
  for_each    = toset(["a", "b"])
  program     = ["sh", "lookup.sh", each.key]
  working_dir = "${path.module}/scripts"
}

check "health" {
  data "external" "probe" {
    program = ["sh", "-c", "echo probing; echo '{}'"] # expect: latent-error "prints text"
  }

  assert {
    condition     = data.external.probe.result != null
    error_message = "No answer."
  }
}

data "local_command" "text" {
  command   = "sh"
  arguments = ["-c", "echo any text will do"]
}
