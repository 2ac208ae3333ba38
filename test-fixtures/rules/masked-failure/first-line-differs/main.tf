resource "terraform_data" "node" {
  for_each = toset(["server", "agent"])

  connection {
    host = "192.0.2.1"
  }

  provisioner "remote-exec" {
    inline = concat(
      each.key == "agent" ? ["cp /etc/app.conf /srv/"] : [], # expect: masked-failure "`cp` or `appctl`"
      ["appctl drain", "echo drained"],
    )
  }
}
