variable "curl_options" {}

resource "terraform_data" "tools" {
  provisioner "local-exec" {
    command = "curl -fsSLO --retry 5 https://downloads.example.com/jq"
  }

  provisioner "local-exec" {
    command = "curl -fsSLO ${var.curl_options} https://downloads.example.com/jq"
  }

  provisioner "local-exec" {
    command = "wget --retry-connrefused -O jq https://downloads.example.com/jq && fetch-everything"
  }
}
