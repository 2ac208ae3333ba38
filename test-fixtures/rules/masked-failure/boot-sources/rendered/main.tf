output "text" {
  value = "#!/bin/sh\nsystemctl start app\necho done" # expect: masked-failure
}
