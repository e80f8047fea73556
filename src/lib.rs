//! The core of `claude-agent-native`.
//!
//! Imports run one way: `binding -> driver -> process, protocol, decode, launch -> types`.

pub mod binding;
mod json;
mod launch;
mod types;
