resource "aws_instance" "web" {}

module "setup" {
  source  = "./setup"
  address = aws_instance.web.public_ip
}
