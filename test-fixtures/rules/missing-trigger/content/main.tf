resource "tls_self_signed_cert" "site" {}

resource "terraform_data" "source" {
  connection {
    host = "192.0.2.1"
  }
  provisioner "file" {
    source      = "${path.module}/app.conf" # expect: missing-trigger note "`app.conf` changes"
    destination = "/tmp/source"
  }
}

resource "terraform_data" "certificate" {
  connection {
    host = "192.0.2.1"
  }
  provisioner "file" {
    content     = tls_self_signed_cert.site.cert_pem # expect: missing-trigger note "its `content` changes"
    destination = "/tmp/certificate"
  }
}

resource "terraform_data" "script" {
  provisioner "local-exec" {
    command = "sh ${path.module}/start.sh" # expect: missing-trigger note "`start.sh` changes"
  }
}

resource "terraform_data" "hashed" {
  triggers_replace = filesha256("${path.module}/hashed.conf")
  connection {
    host = "192.0.2.1"
  }
  provisioner "file" {
    source      = "${path.module}/hashed.conf"
    destination = "/tmp/hashed"
  }
}

resource "terraform_data" "followed" {
  triggers_replace = tls_self_signed_cert.site.id
  connection {
    host = "192.0.2.1"
  }
  provisioner "file" {
    content     = tls_self_signed_cert.site.cert_pem
    destination = "/tmp/followed"
  }
}

resource "terraform_data" "literal" {
  connection {
    host = "192.0.2.1"
  }
  provisioner "file" {
    content     = "port = 80"
    destination = "/tmp/literal"
  }
}
