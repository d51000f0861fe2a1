name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: linux-x64, runner: ubuntu-22.04, parser: optimized }
          - { target: linux-arm64, runner: ubuntu-22.04-arm, parser: optimized }
          - { target: darwin-x64, runner: macos-15-intel, parser: optimized }
          - { target: darwin-arm64, runner: macos-14, parser: optimized }
          - { target: win32-x64, runner: windows-2022, parser: portable }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - uses: actions/setup-node@v4
        with:
          node-version: 20

      # The tests fail where the optimized parser was not built, so no release silently lacks it.
      - name: Build and test the archive
        if: matrix.parser == 'optimized'
        run: mvn -B --no-transfer-progress verify
      - name: Build the archive and index a folder with it
        if: matrix.parser == 'portable'
        run: |
          mvn -B --no-transfer-progress -DskipTests package
          server/target/coppice/bin/coppice.cmd symbols Shop --root worker/src/samples

      - name: Build the extension
        working-directory: vscode-client
        run: |
          npm ci
          npm run package -- --target "$TARGET"

      - name: Name the files after their platform
        run: |
          mkdir release
          for archive in server/target/coppice-*.tar.gz; do
            cp "$archive" "release/$(basename "$archive" .tar.gz)-$TARGET.tar.gz"
          done
          cp vscode-client/coppice-*.vsix release
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: release/*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum coppice-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes coppice-* SHA256SUMS
