#!/bin/sh
curl --fail --retry 5 -o app.tgz https://example.com/app.tgz || exit 1
apt-get install -o DPkg::Lock::Timeout=300 -y jq || exit 1
MAKE=mkdir
$MAKE kept
