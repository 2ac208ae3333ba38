# What /bin/sh is in a container image, for Harness's Run steps with `shell: Sh`.
# An image is matched by the words of its name and tag: `node:20-alpine` has node, 20 and alpine.
# The first list with such a word decides. An image that is in no list may have BusyBox's shell.
busybox: [alpine, busybox]
bash: [almalinux, amazonlinux, centos, fedora, oraclelinux, rockylinux, ubi, ubi7, ubi8, ubi9, ubi10]
dash:
  [
    debian, bookworm, bullseye, buster, trixie, ubuntu, focal, jammy, noble, slim,
    golang, gradle, maven, node, php, python, ruby, rust,
  ]

# The bashisms that BusyBox's shell accepts, as findings name them.
busybox-accepts:
  - "`[[ ]]`"
  - "`$'...'`"
  - "`&>`"
  - "`source`"
  - "`==` in a test"
  - "`$RANDOM`"
  - "`pipefail`"
  - "The word `function`"
  - "Process substitution"
  - "This form of `${...}`"
