#!/bin/sh
# Type-checks and lints the Windows and macOS code from any machine. It links and runs nothing.
# Each target needs its standard library: `rustup target add TARGET`, or conda-forge's `rust-std-TARGET`.
set -eu
cd "$(dirname "$0")/.."
[ $# -gt 0 ] || set -- x86_64-pc-windows-msvc aarch64-apple-darwin
for target; do
  cargo clippy --target "$target" -- -D warnings
done
