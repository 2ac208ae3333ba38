name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, platform: linux-x86_64 }
          - { runner: ubuntu-24.04-arm, platform: linux-arm64 }
          - { runner: macos-15-intel, platform: macos-x86_64 }
          - { runner: macos-15, platform: macos-arm64 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    env:
      PLATFORM: ${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          # The archive holds this Java and its AOT cache. The jar is still compiled for Java 17.
          java-version: 25
      - run: mvn --batch-mode --no-transfer-progress -Pdist -Dunchecked -Dmaven.test.skip package
      - name: Test the archive
        run: |
          archive=target/failpath-${GITHUB_REF_NAME#v}-$PLATFORM.tar.gz
          if [ ! -f "$archive" ]; then
            echo "::error::There is no $archive. Is the tag the version in pom.xml?"
            exit 1
          fi
          src/dist/smoke-test "$archive"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: target/failpath-*.tar.gz
      - if: matrix.platform == 'linux-x86_64'
        uses: actions/upload-artifact@v4
        with:
          name: jar
          path: |
            target/failpath.jar
            target/failpath-*-jar.zip

  publish:
    needs: [test, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Create the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum failpath* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes failpath* SHA256SUMS
