resource "terraform_data" "settings" {
  provisioner "local-exec" {
    command = "appctl export > settings.json"
  }
}

resource "terraform_data" "option" {
  provisioner "local-exec" {
    # expect: unordered-file +1 "`settings.json` may be read before `terraform_data.settings`"
    command = "appctl load --from=settings.json"
  }
}

resource "terraform_data" "input" {
  provisioner "local-exec" {
    # expect: unordered-file +1 "depends_on = [terraform_data.settings]"
    command = "appctl load < settings.json"
  }
}

resource "aws_s3_object" "settings" {
  bucket = "example"
  key    = "settings.json"
  source = "${path.module}/settings.json" # expect: unordered-file
}

data "local_file" "settings" {
  filename = "settings.json" # expect: unordered-file
}

resource "local_file" "script" {
  filename = "out/setup.sh"
  content  = "echo ready"
}

resource "terraform_data" "run" {
  provisioner "local-exec" {
    # expect: unordered-file +1 "local_file.script"
    command = "sh out/setup.sh"
  }
}

resource "terraform_data" "upload" {
  connection {
    host = "192.0.2.1"
  }

  provisioner "file" {
    source      = "out" # expect: unordered-file "`out/setup.sh`"
    destination = "/tmp"
  }
}

# The reader follows the first line, and not the ones that are appended.
resource "terraform_data" "header" {
  provisioner "local-exec" {
    command = "echo [web] > inventory.ini"
  }
}

resource "terraform_data" "member" {
  depends_on = [terraform_data.header]

  provisioner "local-exec" {
    command = "grep -qx web1 inventory.ini || echo web1 >> inventory.ini"
  }
}

resource "terraform_data" "play" {
  depends_on = [terraform_data.header]

  provisioner "local-exec" {
    # expect: unordered-file +1 "terraform_data.member"
    command = "appctl play inventory.ini"
  }
}

resource "terraform_data" "pack" {
  provisioner "local-exec" {
    command = "tar czf ${path.module}/site.tgz /srv/site"
  }
}

resource "aws_s3_object" "site" {
  # expect: unordered-file +1
  source = "${path.module}/site.tgz"
}
