# Fetches the compilers for other platforms into .tools, and puts them on the PATH.

# Older releases can't start threads on WASI, and emnapi's archive must match the C library of this one.
RUST=1.95.0
tools=$(mkdir -p .tools && cd .tools && pwd -P)

fail() {
  echo "$1" >&2
  exit 1
}

source scripts/cross/debian.sh

# Zig is the C compiler and linker for every target, and brings their C libraries.
use_zig() {
  if [[ ! -x $tools/zig/bin/cargo-zigbuild ]]; then
    python3 -m venv "$tools/zig"
    "$tools/zig/bin/pip" install --quiet ziglang==0.15.2 cargo-zigbuild==0.24.1
  fi
  PATH=$tools/zig/bin:$PATH
}

# use_rust TARGET. Sets $std_flags, which are for Cargo.
use_rust() {
  std_flags=()
  local rustup=(env RUSTUP_HOME="$tools/rustup" rustup)
  if [[ ! -x $tools/rust/bin/rustc ]]; then
    if "${rustup[@]}" toolchain install $RUST --no-self-update --profile minimal --target "$1"; then
      local sysroot
      sysroot=$("${rustup[@]}" run $RUST rustc --print sysroot)
      # The tool that strips macOS libraries finds LLVM only through this path.
      export PATH=$sysroot/bin:$PATH LD_LIBRARY_PATH=$sysroot/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
      return
    fi
    echo 'rustup could not fetch the toolchain, so it comes from conda-forge.' >&2
    micromamba create --yes --quiet --no-deps --prefix "$tools/rust" --override-channels --channel conda-forge \
      rust=$RUST rust-src=$RUST "rust-std-$(uname -m)-unknown-linux-gnu=$RUST"
  fi
  # conda-forge has few of the standard libraries, so Cargo builds them.
  PATH=$tools/rust/bin:$PATH
  export RUSTC_BOOTSTRAP=1
  if [[ $1 == wasm32-* ]]; then
    std_flags=(-Zbuild-std=std,panic_abort)
    build_wasi_libc "$tools/rust/lib/rustlib/$1/lib/self-contained"
  else
    std_flags=(-Zbuild-std)
  fi
}

# rustup ships this library. The builds of it in Zig and in Debian have no threads.
build_wasi_libc() {
  [[ ! -e $1/libc.a ]] || return 0
  use_zig
  local work zig llvm=$tools/rust/lib/rustlib/$(uname -m)-unknown-linux-gnu/bin target=wasm32-wasip1-threads
  work=$(mktemp -d)
  zig=$(python3 -c 'import ziglang; print(ziglang.__path__[0])')
  printf '#!/bin/sh\nexec "%s/zig" clang -idirafter "%s/lib/include" "$@"\n' "$zig" "$zig" >"$work/clang"
  chmod +x "$work/clang"
  (
    cd "$work"
    debian_apt source wasi-libc
    cd wasi-libc-*/
    make --silent --jobs="$(nproc)" CC="$work/clang" AR="$llvm/llvm-ar" NM="$llvm/llvm-nm" THREAD_MODEL=posix \
      TARGET_TRIPLE=$target EXTRA_CFLAGS='-O2 -DNDEBUG -w' \
      "$PWD/sysroot/lib/$target/libc.a" build/$target/copy-startup-files.stamp
    mkdir -p "$1"
    cp sysroot/lib/$target/{crt1-reactor.o,libc.a} "$1"
  )
  rm -r "$work"
}
