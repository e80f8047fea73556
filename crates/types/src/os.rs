//! The operating system that the host and its CLI run on.

/// As `std::env::consts::OS` names it. One WebAssembly build runs on all of them, so there its loader says which.
pub fn os() -> &'static str {
    static GIVEN: std::sync::LazyLock<String> =
        std::sync::LazyLock::new(|| std::env::var("HOST_OS").unwrap_or_default());
    if cfg!(target_os = "wasi") { &GIVEN } else { std::env::consts::OS }
}
