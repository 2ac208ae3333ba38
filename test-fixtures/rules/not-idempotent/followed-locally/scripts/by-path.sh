#!/bin/sh
set -e
useradd "$1"
