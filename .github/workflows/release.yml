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
          - { os: macos-latest, name: stategraph-macos-arm64, built: stategraph }
          # A program needs the glibc that it was built with, or a later one. Debian 12's is 2.36.
          - { os: ubuntu-latest, container: "rust:1-bookworm", name: stategraph-linux, built: stategraph }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      # A lab's PC may lack the Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v6
      - run: cargo test --locked
      - run: cargo build --locked --release
      - run: cp target/release/${{ matrix.built }} ${{ matrix.name }}
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: ${{ matrix.name }}

  # One wheel serves every Python from 3.10 on.
  wheel:
    strategy:
      matrix:
        include:
          - { os: windows-latest, target: x64 }
          - { os: macos-latest, target: universal2-apple-darwin }
          - { os: ubuntu-latest, target: x86_64 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --out dist
      - run: pip install --no-index --find-links dist stategraph
      - run: pip install -r python/tests/requirements.txt
      - run: pytest python/tests
      - uses: actions/upload-artifact@v6
        with:
          name: wheel-${{ matrix.os }}
          path: dist/*.whl

  publish:
    needs: [program, wheel]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v7
        with:
          path: programs
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes output/stategraph.html NOTICES.txt programs/*
        env:
          GH_TOKEN: ${{ github.token }}
