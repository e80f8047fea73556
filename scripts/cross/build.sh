#!/usr/bin/env bash
# Builds the core for one platform: build.sh PLATFORM FOLDER [dev|release]
set -euo pipefail
cd "$(dirname "$0")/../.."
source scripts/cross/toolchain.sh

platform=$1 folder=$2 profile=${3:-release}
build=$PWD/target/cross
export CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0
command=zigbuild glibc='' output=claude-agent-native.$platform.node
case $platform in
  *-x64*) cpu=x86_64 ;;
  *) cpu=aarch64 ;;
esac
case $platform in
  linux-*-gnu) target=$cpu-unknown-linux-gnu library=libclaude_agent_native.so glibc=.2.17 ;;
  linux-*-musl) target=$cpu-unknown-linux-musl library=libclaude_agent_native.so ;;
  darwin-*)
    target=$cpu-apple-darwin library=libclaude_agent_native.dylib
    export MACOSX_DEPLOYMENT_TARGET=11.0
    ;;
  win32-*-msvc)
    # MSVC's libraries are not free to fetch. Node-API is plain C, so Node loads this build just the same.
    target=$cpu-pc-windows-gnullvm library=claude_agent_native.dll
    # napi-build asks for these, though the addon looks Node-API up when it loads.
    export LIBNODE_PATH=$build/libnode
    mkdir -p "$LIBNODE_PATH"
    touch "$LIBNODE_PATH/libnode.dll"
    printf '!<arch>\n' >"$LIBNODE_PATH/libnode.a"
    ;;
  wasm)
    target=wasm32-wasip1-threads library=claude_agent_native.wasm command=build output=claude-agent-native.wasm
    # Stable Rust hides the target's atomics from `cfg`. tokio then takes it for single-threaded, and sleeps on a lock.
    export RUSTC_BOOTSTRAP=1
    export EMNAPI_LINK_DIR=$PWD/node_modules/emnapi/lib/$target
    ;;
  *) fail "There is no platform called $platform." ;;
esac

[[ $command == build ]] || use_zig
use_rust $target
cargo $command --locked --package claude-agent-native --profile "$profile" --target $target$glibc \
  --target-dir "$build" "${std_flags[@]}"
mkdir -p "$folder"
cp "$build/$target/${profile/dev/debug}/$library" "$folder/$output"
