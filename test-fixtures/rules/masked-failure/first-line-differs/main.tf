resource "terraform_data" "node" {
  for_each = toset(["server", "agent"])

  connection {
    host = "192.0.2.1"
  }

  provisioner "remote-exec" {
    inline = concat(
      each.key == "agent" ? ["cp /etc/app.conf /srv/"] : [], # expect: masked-failure +1 "`appctl`"
      ["appctl drain", "echo drained"],
    )
  }
}

resource "terraform_data" "unrelated" {
  for_each = {
    restart = ["systemctl restart app", "echo done"]      # expect: masked-failure "set -e"
    migrate = ["set -e", "appctl migrate | tee /tmp/log"] # expect: masked-failure "pipefail"
  }

  connection {
    host = "192.0.2.1"
  }

  provisioner "remote-exec" {
    inline = each.value
  }
}
