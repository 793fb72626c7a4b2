# Builds the Python package's wheels and keeps them as artifacts. It publishes nothing.
name: Wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      # The licence files are symbolic links, which git on Windows makes only when asked.
      - run: git config --global core.symlinks true
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          maturin-version: v1.17.0
          rust-toolchain: 1.95.0
          manylinux: auto
          args: --release --locked --manifest-path bindings/python/Cargo.toml --out dist
      - run: pip install dist/*.whl
      - run: python -c 'import crownhead; assert crownhead.perft(crownhead.Position(), 9) == 3963680'
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: dist
