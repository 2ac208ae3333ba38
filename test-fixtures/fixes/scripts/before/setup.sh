#!/bin/sh
curl -o app.tgz https://example.com/app.tgz
apt-get install -y jq
MAKE=mkdir
$MAKE kept
