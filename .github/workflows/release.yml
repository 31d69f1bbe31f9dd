name: Release

# CI calls it for a tag such as v1.2.3, once the checks have passed.
on: workflow_call

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - name: The tag is the crate's version
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid | sed 's/.*[#@]//')"
      - run: .ci/release
      - uses: actions/upload-artifact@v7
        with:
          name: dist
          path: dist

  # All were built on Linux, so each is tried on its own system before anyone gets it.
  try:
    needs: build
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-gnu }
    runs-on: ${{ matrix.os }}
    permissions: {}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: dist
      - name: The archive's program and the wheel's play the same game
        shell: bash
        env:
          TARGET: ${{ matrix.target }}
        run: |
          python -c 'import shutil, sys; shutil.unpack_archive(sys.argv[1])' slide2048-*-"$TARGET".*
          python -m venv wheel
          export PATH=$PWD/wheel/bin:$PWD/wheel/Scripts:$PATH
          python -m pip install --no-index --no-deps --only-binary :all: --find-links . slide2048
          python -m pip install slide2048
          from_archive=$(cd slide2048-*-"$TARGET" && ./slide2048 bench --moves 20000 | grep signature)
          test "$from_archive" = "$(slide2048 bench --moves 20000 | grep signature)"

  publish:
    needs: try
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: dist
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
