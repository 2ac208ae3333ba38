name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    # .ci/run installs Debian's packages, as root.
    container:
      image: debian:12
      options: --init
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git gnupg unzip
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: opentofu/setup-opentofu@v1
        with:
          # The tests need the engine's own output and exit status.
          tofu_wrapper: false
      - run: .ci/run

  # .ci/run tries the archive on Java 17, and a release is built on Java 25, whose cache is of another kind.
  archive:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
      - run: mvn --batch-mode --no-transfer-progress -Pdist -Dunchecked -Dmaven.test.skip package
      - run: src/dist/smoke-test target/failpath-*.tar.gz
