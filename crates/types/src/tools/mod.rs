//! What the built-in tools take and give. `sdk-tools.d.ts` is generated from these.
//!
//! Messages and hooks carry these as JSON. Read one with `BashInput::deserialize(&input.tool_input)`.

mod agent;
mod artifact;
mod artifact_parts;
mod claude_ai;
mod files;
mod mcp;
mod proposals;
mod questions;
mod read;
mod schedule;
mod search;
mod shell;
mod tasks;
mod web;
mod workspace;

pub use self::{
    agent::*, artifact::*, artifact_parts::*, claude_ai::*, files::*, mcp::*, proposals::*, questions::*,
    read::*, schedule::*, search::*, shell::*, tasks::*, web::*, workspace::*,
};
