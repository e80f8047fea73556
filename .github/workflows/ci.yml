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

jobs:
  check:
    name: Lint and tests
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

  source:
    name: Build from source on ${{ matrix.runner }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, windows-2025]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with: { node-version: 24, cache: npm }
      - uses: dtolnay/rust-toolchain@stable
        with: { components: clippy }
      - uses: Swatinem/rust-cache@v2
      - run: npm ci
      - run: cargo clippy -- -D warnings
      - run: node __test__/system/apps/import.mjs
      - name: Run the tests, some of which need signals
        if: runner.os != 'Windows'
        run: npm test

  dist:
    name: Build the tarball for every platform
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with: { node-version: 24, cache: npm }
      - uses: dtolnay/rust-toolchain@stable
      - name: Name this repository, as trusted publishing requires
        run: npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: npm run dist
      - uses: actions/upload-artifact@v5
        with: { name: release, path: release, if-no-files-found: error }

  platforms:
    name: Run the tarball on ${{ matrix.runner }} ${{ matrix.image }}
    needs: dist
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04 }
          - { runner: ubuntu-24.04-arm }
          - { runner: ubuntu-24.04, image: 'node:24-alpine' }
          - { runner: ubuntu-24.04-arm, image: 'node:24-alpine' }
          - { runner: macos-15-intel }
          - { runner: macos-15 }
          - { runner: windows-2025 }
          - { runner: windows-11-arm }
    env:
      IMAGE: ${{ matrix.image }}
      CHECKS: >-
        npm init --yes && npm install ./*.tgz &&
        for check in main-job sessions launch doctor stop killed-host; do node platform.cjs $check || exit; done
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with: { node-version: 24 }
      - uses: actions/download-artifact@v6
        with: { name: release, path: __test__/system/apps }
      - working-directory: __test__/system/apps
        run: |
          if [ -z "$IMAGE" ]; then
            bash -c "$CHECKS"
          else
            docker run --rm --volume "$PWD:/app" --workdir /app "$IMAGE" sh -c "apk add bash && $CHECKS"
          fi

  publish:
    name: Publish to npm
    if: github.ref_type == 'tag'
    needs: [check, source, platforms]
    runs-on: ubuntu-24.04
    # Trusted publishing: npm exchanges this job's identity for a short-lived token, and adds provenance.
    permissions:
      id-token: write
    steps:
      - uses: actions/setup-node@v6
        with: { node-version: 24 }
      - uses: actions/download-artifact@v6
        with: { name: release }
      - name: Publish the version that the tag names
        run: npm publish --access public "./claude-agent-native-${GITHUB_REF_NAME#v}.tgz"
