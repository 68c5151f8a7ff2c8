# Not yet run: it has been checked with actionlint only.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  program:
    strategy:
      matrix:
        include:
          - { os: windows-latest, name: stategraph-windows.exe, built: stategraph.exe }
          - { os: macos-latest, name: stategraph-macos, built: stategraph }
          - { os: ubuntu-22.04, name: stategraph-linux, built: stategraph }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: cargo test --locked
      - run: cargo build --locked --release
      - run: cp target/release/${{ matrix.built }} ${{ matrix.name }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: ${{ matrix.name }}

  publish:
    needs: program
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: programs
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes output/stategraph.html programs/*
        env:
          GH_TOKEN: ${{ github.token }}
