#!/usr/bin/env bash
# Runs the end-to-end tests on a quick WebAssembly build, and then the bundlers on a tarball that holds it.
set -euo pipefail
cd "$(dirname "$0")/.."

node scripts/setup.js
cores=target/cross/test
scripts/cross/build.sh wasm $cores dev

# Otherwise `npm pack` would ship this build.
trap 'node scripts/build-js.js' EXIT
node scripts/build-wasm.js $cores/claude-agent-native.wasm dist/wasm.cjs
npx vitest run --project wasm "$@"
