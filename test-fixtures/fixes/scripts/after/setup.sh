#!/bin/sh
curl --fail --retry 5 -o app.tgz https://example.com/app.tgz || exit 1
apt-get -o Acquire::Retries=5 -o DPkg::Lock::Timeout=300 install -y jq || exit 1
MAKE=mkdir
$MAKE kept
