locals {
  push = "docker push app"
}

resource "terraform_data" "steps" {
  provisioner "local-exec" {
    command = "retries=0; while :; do ( ./flaky ); code=$?; [ $code -ne 0 ] || break; [ $retries -lt 3 ] || exit $code; retries=$((retries + 1)); sleep 90; done" # it times out
  }

  provisioner "local-exec" {
    command    = "echo done"
    on_failure = continue
  }

  provisioner "local-exec" {
    # twice
    command = <<-SH
      retries=0; while :; do (
      set -e
      ./one
      ./two
      ); code=$?; [ $code -ne 0 ] || break; [ $retries -lt 2 ] || exit $code; retries=$((retries + 1)); sleep 5; done
    SH
  }

  provisioner "local-exec" {
    command = "retries=0; while :; do ( ${local.push}\n); code=$?; [ $code -ne 0 ] || break; [ $retries -lt 2 ] || exit $code; retries=$((retries + 1)); sleep 5; done"
  }

  provisioner "local-exec" {
    interpreter = ["bash", "-ec"]
    command     = "./left-alone"
    retry_count = 2
  }

  provisioner "remote-exec" {
    connection {
      host = "192.0.2.1"
    }
    inline = [
      "#!/bin/bash",
      "retries=0; while :; do (",
      "set -e",
      "./one",
      "./two", # last
      "); code=$?; [ $code -ne 0 ] || break; [ $retries -lt 1 ] || exit $code; retries=$((retries + 1)); sleep 5; done",
    ]
  }
}
