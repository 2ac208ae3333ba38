#!/bin/sh
# failpath-ignore-file: missing-retry
set -e
docker pull one
# failpath-ignore: not-idempotent
cat list |
  xargs echo &&
  useradd own
