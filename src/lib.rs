//! The core of `claude-agent-native`.
//!
//! Imports run one way: `binding -> driver -> process, protocol, decode, launch -> types`.

pub mod binding;
mod decode;
mod driver;
mod json;
mod launch;
mod process;
mod protocol;
mod settings;
mod store;
mod transcripts;
#[cfg_attr(
    test,
    expect(dead_code, clippy::large_enum_variant, reason = "most are only declared, never built")
)]
mod types;
