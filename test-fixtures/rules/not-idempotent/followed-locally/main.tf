# expect: not-idempotent scripts/by-path.sh:3 "`from-argument`"
# expect: not-idempotent scripts/by-interpreter.sh:1 "`from-environment`"
# expect: not-idempotent scripts/lib.sh:1 "`from-library`"
# expect: not-idempotent scripts/shared.sh:1
# expect: not-idempotent scripts/rendered.tftpl:1 "`from-template`"

resource "terraform_data" "steps" {
  provisioner "local-exec" {
    command = "sudo env A=1 timeout 60 ${path.module}/scripts/by-path.sh from-argument"
  }

  provisioner "local-exec" {
    interpreter = ["/bin/bash"]
    working_dir = "scripts"
    environment = { NAME = "from-environment" }
    command     = "by-interpreter.sh"
  }

  provisioner "local-exec" {
    command = "cd scripts && bash sources.sh"
  }

  provisioner "local-exec" {
    command = file("scripts/shared.sh")
  }

  provisioner "local-exec" {
    command = "sh scripts/shared.sh"
  }

  provisioner "local-exec" {
    command = data.template_file.script[1].rendered
  }

  provisioner "local-exec" {
    command = "sh ${local_file.script.filename}"
  }
}

data "template_file" "script" {
  count    = 2
  template = file("scripts/rendered.tftpl")
  vars     = { name = ["unused", "from-template"][count.index] }
}

resource "local_file" "script" {
  filename = "${path.module}/generated.sh"
  content  = "useradd from-resource" # expect: not-idempotent "`from-resource`"
}

# expect: missing-trigger main.tf:9 note
