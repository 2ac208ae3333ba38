variable "id" {}

resource "terraform_data" "user" {
  input = var.id

  lifecycle {
    create_before_destroy = true
  }
}
