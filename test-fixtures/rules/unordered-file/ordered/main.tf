resource "terraform_data" "settings" {
  provisioner "local-exec" {
    command = "appctl export > settings.json"
  }
}

resource "terraform_data" "direct" {
  depends_on = [terraform_data.settings]

  provisioner "local-exec" {
    command = "appctl load settings.json"
  }
}

resource "terraform_data" "indirect" {
  input = terraform_data.direct.id

  provisioner "local-exec" {
    command = "appctl load settings.json"
  }
}

# A read before the write is in order too.
resource "terraform_data" "backup" {
  provisioner "local-exec" {
    command = "appctl save state.json"
  }
}

resource "terraform_data" "state" {
  depends_on = [terraform_data.backup]

  provisioner "local-exec" {
    command = "appctl dump > state.json"
  }
}

resource "terraform_data" "other_folder" {
  provisioner "local-exec" {
    command = "cd sub && appctl load settings.json"
  }
}

resource "terraform_data" "message" {
  provisioner "local-exec" {
    command = "echo settings.json"
  }
}

resource "terraform_data" "waits" {
  provisioner "local-exec" {
    command = "for i in 1 2 3; do [ -f settings.json ] && break; sleep 5; done; appctl load settings.json"
  }
}

# A bare word is a subcommand.
resource "terraform_data" "config" {
  provisioner "local-exec" {
    command = "appctl show > config"
  }
}

resource "terraform_data" "subcommand" {
  provisioner "local-exec" {
    command = "appctl config"
  }
}

# The name of an object is no path.
resource "aws_s3_object" "named" {
  bucket  = "example"
  key     = "settings.json"
  content = "{}"
}

# A data source that depends on no resource is read before any step runs.
data "archive_file" "bundle" {
  type        = "zip"
  source_dir  = "src"
  output_path = "bundle.zip"
}

resource "terraform_data" "publish" {
  provisioner "local-exec" {
    command = "appctl publish bundle.zip"
  }
}
