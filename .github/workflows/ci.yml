name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  MACOSX_DEPLOYMENT_TARGET: '11.0'

jobs:
  check:
    name: Lint, unit and system tests
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with: { node-version: 20, cache: npm }
      - uses: dtolnay/rust-toolchain@stable
        with: { components: 'clippy, rustfmt' }
      - uses: Swatinem/rust-cache@v2
      - uses: mamba-org/setup-micromamba@v2
      - name: Let bubblewrap make user namespaces
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  build:
    name: Build and test ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        # --use-napi-cross links against an old glibc. --cross-compile links with Zig.
        include:
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04, flags: --use-napi-cross }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm, flags: --use-napi-cross }
          - { target: x86_64-unknown-linux-musl, runner: ubuntu-24.04, flags: --cross-compile }
          - { target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm, flags: --cross-compile }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025 }
          - { target: aarch64-pc-windows-msvc, runner: windows-11-arm }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with: { node-version: 24, cache: npm }
      - uses: dtolnay/rust-toolchain@stable
        with: { components: clippy, targets: '${{ matrix.target }}' }
      - uses: Swatinem/rust-cache@v2
        with: { key: '${{ matrix.target }}' }
      - if: endsWith(matrix.target, 'musl')
        uses: mlugg/setup-zig@v2
        with: { version: 0.14.1 }
      - if: endsWith(matrix.target, 'musl')
        uses: taiki-e/install-action@v2
        with: { tool: cargo-zigbuild }
      - run: npm ci --ignore-scripts
      - run: scripts/check-platforms.sh ${{ matrix.target }}
      - run: node scripts/build-addon.js --target ${{ matrix.target }} ${{ matrix.flags }}
      - run: npm run build:js && npm run build:types

      - name: Run a query on the real CLI
        if: ${{ !endsWith(matrix.target, 'musl') }}
        run: node __test__/system/apps/import.mjs
      - name: Run the unit tests, which need a POSIX shell
        if: ${{ !endsWith(matrix.target, 'musl') && runner.os != 'Windows' }}
        run: cargo test --features types/tools && npx vitest run --project unit
      - name: Run a query on the real CLI, in Alpine
        if: endsWith(matrix.target, 'musl')
        run: >-
          docker run --rm --volume "$PWD:/repo" --volume /repo/node_modules --workdir /repo node:24-alpine
          sh -c 'apk add bash && npm ci --ignore-scripts && node __test__/system/apps/import.mjs'

      - uses: actions/upload-artifact@v5
        with:
          name: addon-${{ matrix.target }}
          path: native
          if-no-files-found: error

  publish:
    name: Publish to npm
    if: github.ref_type == 'tag'
    needs: [check, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with: { node-version: 24 }
      - name: Check that the tag names this version
        run: test "$GITHUB_REF_NAME" = "v$(jq --raw-output .version package.json)"
      - run: npm ci --ignore-scripts
      # Not into native/: the main package must carry no addon.
      - uses: actions/download-artifact@v6
        with: { path: artifacts }
      - name: Build the main package
        run: |
          cp artifacts/addon-x86_64-unknown-linux-gnu/binding.d.ts js/generated/
          npm run build:js
          npm run build:types
      - name: Make a package for each platform
        run: |
          npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
          npx napi create-npm-dirs
          npx napi artifacts --output-dir artifacts
      - name: Publish them, then the main package with them as optional dependencies
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
          NPM_CONFIG_PROVENANCE: true
          NPM_CONFIG_ACCESS: public
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          npx napi pre-publish --tag-style npm --no-gh-release
          npm publish --ignore-scripts
