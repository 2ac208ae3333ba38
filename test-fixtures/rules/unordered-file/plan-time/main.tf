resource "terraform_data" "build" {
  provisioner "local-exec" {
    command = "appctl build > app.zip"
  }
}

resource "aws_lambda_function" "app" {
  filename         = "app.zip"
  source_code_hash = filebase64sha256("app.zip") # expect: unordered-file "does not wait for `depends_on`"

  depends_on = [terraform_data.build]
}

resource "terraform_data" "report" {
  provisioner "local-exec" {
    command = "appctl report > report.txt"
  }
}

output "guarded" {
  value = fileexists("report.txt") ? file("report.txt") : ""
}

# The path is unknown until the resource exists, so the function is called during the apply.
resource "terraform_data" "path" {
  input      = "report.txt"
  depends_on = [terraform_data.report]
}

output "deferred" {
  value = file(terraform_data.path.output)
}

data "archive_file" "late" {
  type        = "zip"
  source_dir  = "src"
  output_path = "late.zip"

  depends_on = [terraform_data.build]
}

resource "terraform_data" "publish" {
  provisioner "local-exec" {
    # expect: unordered-file +1 "data.archive_file.late"
    command = "appctl publish late.zip"
  }
}
