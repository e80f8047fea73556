//! The public types, by topic. `index.d.ts` is generated from them.

pub mod command;
pub mod hook_event;
pub mod permission_mode;

#[cfg(test)]
pub(crate) mod declarations;
mod macros;
#[cfg(test)]
pub mod markers;

pub(crate) use macros::{exports, string_enum};
#[cfg(test)]
pub(crate) use macros::{imported, written_as};
