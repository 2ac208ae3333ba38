resource "terraform_data" "refresh" {
  provisioner "local-exec" {
    command = "appctl export > defaults.json"
  }
}

resource "terraform_data" "load" {
  provisioner "local-exec" {
    # expect: unordered-file +1 note
    command = "appctl load defaults.json"
  }
}

resource "local_file" "key" {
  filename = "key.pem"
  content  = "example"
}

resource "aws_instance" "web" {}

# The machine takes far longer than the file.
resource "terraform_data" "login" {
  provisioner "local-exec" {
    # expect: unordered-file +1 note "local_file.key"
    command = "appctl login -i key.pem ${aws_instance.web.public_ip}"
  }
}

resource "terraform_data" "scratch" {
  count = 2

  provisioner "local-exec" {
    # expect: unordered-file +1 note "write, use and delete"
    command = "appctl export > /tmp/all.json && appctl load /tmp/all.json && rm -f /tmp/all.json"
  }
}

# expect: missing-trigger main.tf:22 note
