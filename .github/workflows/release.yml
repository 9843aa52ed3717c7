# Builds the installers for a version tag and attaches them to a draft release. They are not signed by a publisher.
name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu, so that the package also installs on Debian 12.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup default 1.95
      - if: runner.os == 'Linux'
        run: make package
      # Windows runs these in PowerShell: OpenSSL does not build with the Perl of Git's bash.
      - if: runner.os != 'Linux'
        run: cargo build --release --locked -p sello
      - if: runner.os != 'Linux'
        run: npx --yes '@tauri-apps/cli@2' build
      - shell: bash
        run: |
          shopt -s nullglob
          mkdir installers
          cp target/package/*.deb target/release/bundle/nsis/*.exe target/release/bundle/dmg/*.dmg installers
          ending=$([ "$RUNNER_OS" = Windows ] && echo .exe || true)
          cp "target/release/sello$ending" "installers/sello-$RUNNER_OS-$RUNNER_ARCH$ending"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: installers

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
