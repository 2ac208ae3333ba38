#!/bin/sh
set -e
curl --fail --retry 5 -o app.tgz https://example.com/app.tgz
apt-get -o Acquire::Retries=5 -o DPkg::Lock::Timeout=300 install -y jq
MAKE=mkdir
$MAKE kept
