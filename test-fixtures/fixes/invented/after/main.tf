locals {
  push = "docker push app"
}

resource "terraform_data" "steps" {
  provisioner "local-exec" {
    command = "retry_n=0; while :; do ( ./flaky ); retry_status=$?; [ $retry_status -ne 0 ] || break; [ $retry_n -lt 3 ] || exit $retry_status; retry_n=$((retry_n + 1)); sleep 90; done" # it times out
  }

  provisioner "local-exec" {
    command    = "echo done"
    on_failure = continue
  }

  provisioner "local-exec" {
    # twice
    command = <<-SH
      retry_n=0; while :; do (
      set -e
      ./one
      ./two
      ); retry_status=$?; [ $retry_status -ne 0 ] || break; [ $retry_n -lt 2 ] || exit $retry_status; retry_n=$((retry_n + 1)); sleep 5; done
    SH
  }

  provisioner "local-exec" {
    command = "retry_n=0; while :; do ( ${local.push}\n); retry_status=$?; [ $retry_status -ne 0 ] || break; [ $retry_n -lt 2 ] || exit $retry_status; retry_n=$((retry_n + 1)); sleep 5; done"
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
      "retry_n=0; while :; do (",
      "set -e",
      "./one",
      "./two", # last
      "); retry_status=$?; [ $retry_status -ne 0 ] || break; [ $retry_n -lt 1 ] || exit $retry_status; retry_n=$((retry_n + 1)); sleep 5; done",
    ]
  }
}
