resource "aws_instance" "web" {}

output "details" {
  value = { id = aws_instance.web.id, ip = aws_instance.web.public_ip, role = "web" }
}
