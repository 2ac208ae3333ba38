resource "terraform_data" "app" {
  provisioner "local-exec" {
    # expect: lost-background-job +1 "keeps the step open"
    command = "nohup ./server 2>&1 >server.log &"
  }
}
