# failpath-ignore-file: ignored-error
resource "terraform_data" "step" {
  provisioner "local-exec" {
    command = "./one; ./two; useradd app"
  }

  provisioner "local-exec" {
    command = "./register"
  }

  provisioner "local-exec" {
    on_failure = continue
    command    = "docker pull app" # failpath-ignore: missing-retry -- a cache
  }
}
