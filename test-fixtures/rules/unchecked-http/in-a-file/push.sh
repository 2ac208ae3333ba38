#!/bin/sh
set -eu
curl -sS --retry 4 -X PUT -d @schema.json https://catalog.example.com/orders
