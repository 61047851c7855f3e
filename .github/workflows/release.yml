# Builds every platform on hosted runners, checks the golden values on the desktops, and attaches the
# archives to a draft release of the tag. Started by hand, it keeps them as an artifact of the run.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { platform: linux-x64, runner: ubuntu-24.04, script: cross-build }
          - { platform: linux-arm64, runner: ubuntu-24.04, script: cross-build }
          - { platform: win-x64, runner: windows-2022, script: build }
          - { platform: osx, runner: macos-15, script: build }
          - { platform: ios, runner: macos-15, script: build }
          - { platform: android-arm64, runner: ubuntu-24.04, script: build }
    runs-on: ${{ matrix.runner }}
    env:
      RUSTUP_TOOLCHAIN: 1.94.0
    steps:
      - uses: actions/checkout@v4
      - name: The tag is the crate's version
        if: github.event_name == 'push'
        run: grep -xF "version = \"${GITHUB_REF_NAME#v}\"" <(grep -m1 '^version' Cargo.toml | tr -d '\r')
      - if: matrix.script == 'cross-build'
        uses: mamba-org/setup-micromamba@v2
      - if: matrix.script == 'build'
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: packaging/${{ matrix.script }} libraries ${{ matrix.platform }} c godot
      - name: The DLLs need no Visual C++ runtime
        if: matrix.platform == 'win-x64'
        run: test -z "$(grep -il vcruntime140 libraries/win-x64/*.dll)"
      - uses: actions/upload-artifact@v4
        with:
          name: libraries-${{ matrix.platform }}
          path: libraries

  package:
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 8.0.x
      - uses: actions/download-artifact@v4
        with:
          pattern: libraries-*
          path: libraries
          merge-multiple: true
      - run: ./package --libraries libraries
      - uses: actions/upload-artifact@v4
        with:
          name: archives
          path: dist/archives

  golden:
    needs: package
    strategy:
      matrix:
        include:
          - { platform: linux-x64, runner: ubuntu-24.04 }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm }
          - { platform: win-x64, runner: windows-2022 }
          - { platform: osx, runner: macos-15 }
          - { platform: osx, runner: macos-15-intel }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: archives
          path: archives
      - run: |
          unzip -q archives/everdelve-c-*-${{ matrix.platform }}.zip -d sdk
          cmake -S .ci/support/sdk -B out -DCMAKE_PREFIX_PATH="$PWD/sdk" -DCMAKE_BUILD_TYPE=Release \
            -DCMAKE_RUNTIME_OUTPUT_DIRECTORY_RELEASE="$PWD/programs"
          cmake --build out --config Release --target golden golden_static
          for program in golden golden_static; do
            "programs/$program" | diff --strip-trailing-cr tests/golden/cases.txt -
          done

  release:
    if: github.event_name == 'push'
    needs: golden
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: archives
          path: archives
      - run: gh release create "$GITHUB_REF_NAME" archives/* --draft --verify-tag --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
