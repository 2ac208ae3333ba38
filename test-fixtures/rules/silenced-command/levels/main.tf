resource "terraform_data" "steps" {
  provisioner "local-exec" {
    command = "migrate up || true" # expect: silenced-command
  }

  provisioner "local-exec" {
    # expect: silenced-command +3 note "kubectl apply"
    command = <<-SH
      set -e
      kubectl create namespace reports || true
      kubectl -n reports apply -f quota.yaml
    SH
  }

  provisioner "local-exec" {
    when    = destroy
    command = "pg_dump -f last.sql app || true" # expect: silenced-command note
  }

  provisioner "local-exec" {
    when    = destroy
    command = "farewell || true" # expect: silenced-command note
  }
}
