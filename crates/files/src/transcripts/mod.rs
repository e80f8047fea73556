//! Saved sessions. A transcript is one JSON object per line, and the CLI may be appending to it while we read.
//!
//! The readers take a [`Source`], so a file and a session store's entries go through the same code.
//! Only [`files`] knows where things are in the config folder.

pub mod conversation;
mod entry;
mod error;
pub mod files;
pub mod fork;
mod index;
mod info;
pub mod label;
#[cfg(any(test, feature = "oracle"))]
pub mod oracle;
mod page;
mod parallel;
mod prompt;
mod scan;
mod source;
mod summary;
#[cfg(test)]
mod tests;
mod time;
pub mod usage;
mod write;

pub use error::Error;
pub use files::{Scope, is_session_id, project_key, subagents};
pub use info::SessionInfo;
pub use page::Page;
pub use source::{Entries, Source};
pub use summary::Summary;
