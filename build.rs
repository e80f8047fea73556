fn main() {
    // WebAssembly gets the usual 8 MiB of stack for its first thread, where napi-build would reserve 61.
    napi_build::setup_with(napi_build::SetupOptions::new().wasi_stack_size(8 << 20));
}
