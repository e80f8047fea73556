//! The public types, by topic. `index.d.ts` is generated from them.
#![cfg_attr(
    test,
    expect(dead_code, clippy::large_enum_variant, reason = "most are only declared, never built")
)]

pub mod command;
pub mod hook_event;
pub mod json;
pub mod options;
#[cfg(test)]
pub mod permission_mode;
pub mod resolved_settings;
pub mod sandbox;
pub mod settings;
pub mod shape;
#[cfg(test)]
pub mod store;
pub mod tool_names;

// Only declared: the core never parses these.
#[cfg(test)]
pub mod control;
#[cfg(test)]
pub mod exit_reason;
#[cfg(test)]
pub mod hooks;
#[cfg(test)]
pub mod mcp_status;
#[cfg(test)]
pub mod messages;
#[cfg(test)]
pub mod permissions;
#[cfg(test)]
pub mod prompts;
#[cfg(test)]
pub mod session_info;
#[cfg(test)]
pub mod sessions;
#[cfg(test)]
pub mod tools;
#[cfg(test)]
pub mod usage;

#[cfg(test)]
pub(crate) mod declarations;
mod macros;
#[cfg(test)]
pub mod markers;

pub(crate) use macros::{exports, string_enum};
#[cfg(test)]
pub(crate) use macros::{imported, written_as};
