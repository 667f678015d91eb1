name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}

  archive:
    needs: release
    strategy:
      matrix:
        # The oldest system that is offered, since the binary needs the C library that it was built with, or a later one.
        system: [ubuntu-22.04, ubuntu-22.04-arm]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && make dist
      - run: gh release upload "$GITHUB_REF_NAME" target/dist/*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
