name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
defaults:
  run:
    shell: bash
env:
  DENO_VERSION: 2.9.6
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 20
      - name: Check that the tag names this version
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./deno.json").version')"
      - run: bash .ci/run

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, os: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-gnu, os: ubuntu-24.04-arm }
          - { target: x86_64-apple-darwin, os: macos-15-intel }
          - { target: aarch64-apple-darwin, os: macos-15 }
          - { target: x86_64-pc-windows-msvc, os: windows-2025, suffix: .exe }
          - { target: aarch64-pc-windows-msvc, os: windows-11-arm, suffix: .exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    env:
      TARGET: ${{ matrix.target }}
      SUFFIX: ${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: npm install --global "deno@$DENO_VERSION"
      - run: deno task compile --target "$TARGET"
      - run: deno task pack
      - name: Run doctor with the binary and with the .mcpb file's server
        run: |
          mkdir release
          mv "dist/holdall-$TARGET$SUFFIX" "dist/holdall-$TARGET.mcpb" release/
          deno run -A @anthropic-ai/mcpb unpack "release/holdall-$TARGET.mcpb" unpacked
          # Nothing that is released may lean on the folder that it was built from.
          mv dist built
          "release/holdall-$TARGET$SUFFIX" doctor
          "unpacked/server/deno$SUFFIX" run -A --no-config unpacked/server/main.js doctor
      - name: Add the files that are the same on every system
        if: matrix.target == 'x86_64-unknown-linux-gnu'
        run: |
          cp built/*.tgz built/bundle/THIRD_PARTY_NOTICES.txt release/
          tar -czf release/holdall-bundle.tar.gz -C built bundle
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: release/
          if-no-files-found: error

  publish:
    needs: [test, build]
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
      id-token: write
      attestations: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          path: release
          merge-multiple: true
      - run: npx -y "deno@$DENO_VERSION" run -A --no-config scripts/pack/release.ts release
      - uses: actions/attest-build-provenance@v4
        with:
          subject-path: release/*
      - run: gh release create "$GITHUB_REF_NAME" release/* --verify-tag --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
