//! The core of `claude-agent-native`.
//!
//! Imports run one way: `binding -> driver -> process, protocol, decode, launch -> types`.

pub mod binding;
mod decode;
mod json;
mod launch;
mod process;
#[cfg_attr(test, expect(dead_code, reason = "most of these types exist to be declared in TypeScript"))]
mod types;
