//! Saved sessions. A transcript is one JSON object per line, and the CLI may be appending to it while we read.
//!
//! The readers take a [`Transcript`], so a file and a session store's entries go through the same code.
//! Only [`disk`] knows where things are in the config folder.

pub mod conversation;
pub mod disk;
mod entry;
mod error;
pub mod fork;
mod index;
mod label;
#[cfg(any(test, feature = "oracle"))]
pub mod oracle;
mod page;
mod parallel;
mod prompt;
mod scan;
pub mod store;
mod summary;
#[cfg(test)]
mod tests;
mod time;
mod transcript;
pub mod usage;
mod write;

pub use disk::{Scope, is_session_id, project_key};
pub use error::Error;
pub use label::Label;
pub use summary::Summary;
pub use transcript::Transcript;
