#!/usr/bin/env bash
# Writes to release/ one tarball for every platform. It runs on Linux, and needs Python besides Node and rustup.
set -euo pipefail
cd "$(dirname "$0")/../.."

# The declarations of the binding come from the build for this machine.
node scripts/setup.js

cores=target/cross/cores
rm -rf $cores release
for platform in wasm {linux-{x64,arm64}-{gnu,musl},darwin-{arm64,x64},win32-{x64,arm64}-msvc}; do
  printf '\n== %s (at %d s)\n' "$platform" "$SECONDS" >&2
  scripts/cross/build.sh "$platform" $cores
done
node scripts/cross/pack.js $cores release
