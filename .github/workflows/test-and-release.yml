# This workflow has never run.
name: Test and release

on: [push, pull_request]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: stable

jobs:
  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal --no-self-update --component clippy,rustfmt
      - run: cargo fmt --check
      - run: cargo clippy --locked --all-targets --features window-tests -- --deny warnings

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: cargo test --locked --no-fail-fast --features window-tests

  # There is no download for macOS, so the release does not wait for this job.
  test-macos:
    runs-on: macos-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: cargo test --locked --no-fail-fast --features window-tests

  # A Linux program needs a C library at least as new as the one that it was built with. A build on
  # ubuntu-latest would not start on Debian 12.
  build:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    container: rust:1-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: apt-get update && apt-get install -y gcc-mingw-w64-x86-64-win32 python3
      - run: rustup toolchain install stable --profile minimal --no-self-update --target x86_64-pc-windows-gnu
      - run: packaging/build.py
      - uses: actions/upload-artifact@v7
        with:
          name: downloads
          path: target/downloads
          if-no-files-found: error

  release:
    needs: [lint, test, build]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: downloads
          path: downloads
      - name: Attach the downloads to the tag's release
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" downloads/* --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
