# Builds and tries the npm packages on each platform. A tag such as v0.1.0 also publishes them, and makes a release.
name: release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUST: '1.95'

jobs:
  pack:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        # The same as PLATFORMS in npm/loopsim/lib/binary.js.
        include:
          - { platform: linux-x64, runner: ubuntu-24.04 }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: win32-x64, runner: windows-2025 }
    steps:
      # Scenarios and pages are built into the binary, and must have the same bytes everywhere.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24

      - name: Build a static binary
        if: runner.os == 'Linux'
        run: |
          docker run --rm --volume "$PWD:/loopsim" --workdir /loopsim "rust:$RUST-alpine" \
            sh -c 'apk add --no-cache build-base && cargo build --release --locked --bin loopsim'
          file target/release/loopsim | grep -E 'static(ally|-pie) linked'

      - name: Build
        if: runner.os != 'Linux'
        env:
          # So that it needs no Visual C++ runtime.
          CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
        run: |
          rustup toolchain install "$RUST" --profile minimal
          cargo "+$RUST" build --release --locked --bin loopsim

      - name: Pack
        env:
          BINARY: target/release/loopsim${{ runner.os == 'Windows' && '.exe' || '' }}
          PLATFORM: ${{ matrix.platform }}
        run: |
          scripts/pack-npm.sh packed "$BINARY"
          ls "packed/loopsim-$PLATFORM"-*.tgz

      - name: Install it in an empty project, and run it
        run: |
          mkdir trial && cd trial
          npm init --yes
          npm install --offline ../packed/*.tgz
          npx --no loopsim run timer-drift
          cmp out/timer-drift/drift.svg ../out/readme/drift.svg
          npx --no loopsim explore ../bench/ten-lines.js

      - name: Run the same on Alpine
        if: runner.os == 'Linux'
        run: docker run --rm --volume "$PWD/trial:/trial" --workdir /trial node:24-alpine npx --no loopsim run timer-drift --no-files

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: packed/*.tgz

  publish:
    if: github.ref_type == 'tag'
    needs: pack
    runs-on: ubuntu-24.04
    environment: npm
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24

      # The binaries go first, so that `loopsim` never names a package that is not there. Linux's copy of it is the
      # one with the right file modes.
      - name: Publish
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          launcher="./linux-x64/loopsim-${GITHUB_REF_NAME#v}.tgz"
          test -f "$launcher" || { echo "The tag is not the version in Cargo.toml." && exit 1; }
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          for tarball in ./*/loopsim-[a-z]*.tgz "$launcher"; do npm publish --access public "$tarball"; done

      - name: Make a release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*/loopsim-[a-z]*.tgz ./linux-x64/loopsim-[0-9]*.tgz
