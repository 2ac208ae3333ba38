variable "release" { default = "2" }

resource "terraform_data" "app" {
  for_each         = toset(["a"])
  triggers_replace = [var.release]

  provisioner "local-exec" {
    when    = destroy
    command = "rm ${self.triggers_replace[0]}"
  }
}

module "child" {
  source = "./child"
  count  = 1
  app    = terraform_data.app["a"].id
}

moved {
  from = terraform_data.old
  to   = terraform_data.app
}
