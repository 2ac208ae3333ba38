variable "zone" {}

resource "null_resource" "record" {
  for_each = toset(["a"])

  connection {
    host = var.zone # expect: destroy-reference "The connection of a resource"
  }

  provisioner "local-exec" {
    when    = destroy
    command = "echo ${each.value}" # expect: destroy-reference "triggers = { value = each.value }"
  }
}

resource "terraform_data" "record" {
  provisioner "local-exec" {
    when = destroy
    # expect: destroy-reference +2 "Objects that already exist lack a new key"
    command = <<-SH
      # Even a comment counts: ${var.zone}
      true
    SH
  }
}
