build {
  sources = ["source.qemu.app"]

  # Every build has a new machine.
  provisioner "shell" {
    inline = ["useradd one", "systemctl enable one"]
  }

  provisioner "shell" {
    max_retries = 2
    inline = [
      "useradd two", # expect: not-idempotent
      "curl -fsSO https://example.com/two.tgz",
    ]
  }

  # Nothing can fail after `useradd`, so no attempt meets the user.
  provisioner "shell" {
    max_retries = 2
    inline      = ["curl -fsSO https://example.com/three.tgz", "useradd three"]
  }

  provisioner "shell-local" {
    inline = ["mkdir reports"] # expect: not-idempotent
  }

  # The builder makes the disk anew.
  post-processor "shell-local" {
    inline = ["mv output/disk.qcow2 app.qcow2"]
  }
}
