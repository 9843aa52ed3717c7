# Builds the installers for a version tag and attaches them to a draft release. They are not signed by a publisher.
name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  linux-and-windows:
    runs-on: ubuntu-latest
    # The oldest system that the package is for, whichever Ubuntu the runner has.
    container: rust:1.95.0-bookworm
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: make package windows
      - run: |
          mkdir installers
          cp target/package/*.deb target/windows/*-setup.exe installers
          scripts/licences --notices >target/release/LICENCES.txt
          tar -czf "installers/sello-Linux-$RUNNER_ARCH.tar.gz" -C target/release sello LICENCES.txt
          (cd target/windows && python3 -m zipfile -c ../../installers/sello-Windows-X64.zip sello.exe LICENCES.txt)
      - uses: actions/upload-artifact@v6
        with:
          name: linux-and-windows
          path: installers

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: npm ci --include=dev
      - run: cargo build --release --locked -p sello
      - run: scripts/licences --notices >target/release/LICENCES.txt
      - run: npx --yes '@tauri-apps/cli@2' build --config "$WITH_LICENCES"
        env:
          WITH_LICENCES: '{"bundle": {"resources": {"../target/release/LICENCES.txt": "LICENCES.txt"}}}'
      - run: |
          mkdir installers
          cp target/release/bundle/dmg/*.dmg installers
          tar -czf "installers/sello-macOS-$RUNNER_ARCH.tar.gz" -C target/release sello LICENCES.txt
      - uses: actions/upload-artifact@v6
        with:
          name: macos
          path: installers

  draft:
    needs: [linux-and-windows, macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
