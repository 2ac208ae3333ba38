resource "google_compute_instance" "app" {
  metadata = {
    # expect: not-idempotent +6 "`app`"
    startup-script = <<-EOT
      set -e
      mkdir /run/app
      mount /dev/sdb /data
      nohup /opt/app/server &
      useradd app
    EOT
  }
}

resource "aws_instance" "once" {
  user_data = "#!/bin/sh -e\nuseradd app\necho a >> /etc/fstab"
}
