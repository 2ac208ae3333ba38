variable "mirror" {}

resource "terraform_data" "tools" {
  for_each = toset(["jq", "yq"])

  provisioner "local-exec" {
    command = "curl -fsSLO ${var.mirror}/${each.key}" # expect: missing-retry note "--retry 5"
  }

  provisioner "local-exec" {
    # expect: missing-retry +3 note
    command = <<-SH
      set -e
      docker pull registry.example.com/a
      docker pull registry.example.com/b
    SH
  }
}
