//! The public types, by topic. `index.d.ts` is generated from them.
//!
//! What the CLI prints is behind the features `messages` and `tools`. Start at the `wire` module.
#![allow(clippy::large_enum_variant, reason = "a pattern cannot look inside a `Box`")]
#![cfg_attr(test, allow(dead_code, reason = "some types only describe JavaScript values"))]

pub mod command;
pub mod hook_event;
pub mod json;
pub mod options;
mod os;
pub mod permission_mode;
pub mod resolved_settings;
pub mod sandbox;
pub mod sessions;
pub mod settings;
pub mod shape;
pub mod tool_names;

#[cfg(any(test, feature = "messages"))]
pub mod capabilities;
#[cfg(any(test, feature = "messages"))]
pub mod control;
#[cfg(any(test, feature = "messages"))]
pub mod dialogs;
#[cfg(any(test, feature = "messages"))]
pub mod exit_reason;
#[cfg(any(test, feature = "messages"))]
pub mod hooks;
#[cfg(any(test, feature = "messages"))]
pub mod mcp_status;
#[cfg(any(test, feature = "messages"))]
pub mod messages;
#[cfg(any(test, feature = "messages"))]
pub mod permissions;
#[cfg(any(test, feature = "messages"))]
pub mod store;
#[cfg(any(test, feature = "tools"))]
pub mod tools;
#[cfg(any(test, feature = "messages"))]
pub mod usage;
#[cfg(any(test, feature = "messages"))]
pub mod wire;

#[cfg(test)]
pub(crate) mod declarations;
mod macros;

pub use os::os;

pub(crate) use macros::{exports, imported, string_enum, written_as};
