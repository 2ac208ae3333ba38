resource "terraform_data" "steps" {
  provisioner "local-exec" {
    command    = "migrate up; echo done"
    on_failure = continue # expect: ignored-error "`migrate` is ignored"
  }

  provisioner "local-exec" {
    when       = destroy
    command    = "helm uninstall app"
    on_failure = continue # expect: ignored-error note "lost for good"
  }

  provisioner "local-exec" {
    when       = destroy
    command    = "farewell"
    on_failure = continue # expect: ignored-error note
  }
}
