//! Runs a Claude Code agent from Rust. Start with [`query()`].
//!
//! ```no_run
//! use claude_agent::{Callbacks, Options, query};
//! use futures::TryStreamExt;
//!
//! # async fn example() -> Result<(), claude_agent::Failure> {
//! let mut agent = query("Summarise the README", Options::default(), Callbacks::default())?;
//! while let Some(message) = agent.try_next().await? {
//!     println!("{message:?}");
//! }
//! # Ok(()) }
//! ```

mod batch;
mod connection;
#[cfg(test)]
mod declarations;
mod driver;
mod pacing;
#[cfg(feature = "query")]
mod query;
mod remote;
mod runtime;
mod settings_files;
mod sink;
mod spill;
mod stderr;
mod stdout;

pub use proto::run::{Cause, Failure};
#[cfg(feature = "query")]
pub use query::{Callbacks, Prompt, Query, query};
pub use types::{self, options::Options};

/// The driver itself, for the Node binding.
#[doc(hidden)]
pub mod node {
    pub use crate::batch::{BatchSink, Batcher, Delivery};
    pub use crate::connection::Cli;
    pub use crate::driver::{Input, Receiver, Sender, Setup, channel, start};
    pub use crate::remote::{RemoteHandle, remote};
}
