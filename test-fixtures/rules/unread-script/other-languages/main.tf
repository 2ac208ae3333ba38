resource "terraform_data" "steps" {
  provisioner "local-exec" {
    command = "./setup" # expect: unread-script note "python3"
  }

  provisioner "local-exec" {
    command = "python3 setup.py" # expect: unread-script note
  }

  provisioner "local-exec" {
    interpreter = ["cmd", "/C"]
    command     = "mkdir out & echo done" # expect: unread-script note "cmd"
  }
}
