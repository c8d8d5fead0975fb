name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: 0
  # Debug information would fill the runners' disks.
  CARGO_PROFILE_DEV_DEBUG: false
  PYTHONUTF8: 1
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: Swatinem/rust-cache@v2
      - name: Install a virtual screen and the window's libraries
        if: runner.os == 'Linux'
        run: sudo apt-get update && xargs sudo apt-get install -y libudev-dev < .ci/packages
      - run: cargo fmt --all --check
      - run: cargo clippy --workspace --all-targets --all-features --locked -- -D warnings
      - run: cargo test --workspace --locked --no-fail-fast
      - name: Test in the real window, and fail each call of a save
        if: runner.os == 'Linux'
        run: "cargo test --workspace --locked --test all -- --ignored --test-threads 1 window:: crashes::"
      - name: Use an archive of that build as a stranger
        run: |
          if [ "$RUNNER_OS" = Windows ]; then ending=.exe; fi
          if [ "$RUNNER_OS" = Linux ]; then window=yes; fi
          archive=$(python tools/release.py --program "target/debug/barrow${ending:-}")
          python .ci/stranger.py "$archive" ${window:+--window}

  without-window:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: Swatinem/rust-cache@v2
      - run: cargo run --no-default-features --locked --profile plain -- test projects/keep

  archive:
    if: github.ref_type == 'tag'
    needs: [test, without-window]
    strategy:
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Build the archive, and use it as a stranger
        run: |
          archive=$(python tools/release.py --out dist)
          python .ci/stranger.py "$archive"
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.os }}
          path: dist/

  release:
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
        # The pattern finds nothing, and so fails, if the tag is not the program's version.
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag dist/barrow-"${GITHUB_REF_NAME#v}"-*
