# failpath-ignore: not-idempotent, masked-failure -- the whole block, with the script that it runs
resource "terraform_data" "block" {
  provisioner "local-exec" {
    command = "sh shared.sh"
  }
}

resource "terraform_data" "argument" {
  provisioner "local-exec" {
    // failpath-ignore: missing-retry
    # Another comment may stand between.
    command = <<SH
set -e
docker pull app
SH
  }

  provisioner "local-exec" {
    command = "sh own.sh"
  }

  provisioner "remote-exec" {
    connection {
      host = "192.0.2.1"
    }
    inline = [
      "systemctl stop app", # failpath-ignore: masked-failure -- it may not be running
      "./migrate || exit 1",
      "# failpath-ignore: not-idempotent",
      "useradd app",
    ]
  }

  provisioner "local-exec" {
    on_failure = continue # failpath-ignore: ignored-error, dropped-cleanup
    command    = "./register"
  }
}

# expect: missing-trigger main.tf:4 note
