# Runs the tests of `make test-windows` on real Windows and macOS. Those that need ../shared show as ignored.
name: Test

on:
  push:
    branches: ['**']

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

env:
  CARGO_INCREMENTAL: 0
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  suite:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    # Windows runs these in PowerShell: OpenSSL does not build with the Perl of Git's bash.
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal
      - run: cargo test --workspace --exclude sello-fuzz --exclude sello-bench --locked --tests --no-fail-fast

  build-installer:
    runs-on: ubuntu-latest
    container: rust:1.95.0-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: make windows
      - uses: actions/upload-artifact@v6
        with:
          name: installer
          path: target/windows/*-setup.exe
          retention-days: 7

  # The suite is compiled with Microsoft's tools. This tries the programs that ship, which MinGW compiles.
  try-installer:
    needs: build-installer
    runs-on: windows-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: actions/download-artifact@v7
        with:
          name: installer
          path: target/windows
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal
      - run: |
          $env:SELLO_INSTALLER = (Get-Item target/windows/*-setup.exe).FullName
          cargo test --workspace --exclude sello-fuzz --exclude sello-bench --locked --test blackbox -- --ignored windows::installed::
