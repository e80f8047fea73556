//! Runs the Claude Code CLI on tokio.

mod batch;
mod connection;
#[cfg(test)]
mod declarations;
mod driver;
mod remote;
mod runtime;
mod settings_files;
mod sink;
mod spill;
mod stderr;
mod stdout;

/// The driver itself, for the Node binding.
#[doc(hidden)]
pub mod node {
    pub use crate::batch::{BatchSink, Batcher, Delivery};
    pub use crate::connection::Cli;
    pub use crate::driver::{Input, Setup, start};
    pub use crate::remote::{RemoteHandle, remote};
}
