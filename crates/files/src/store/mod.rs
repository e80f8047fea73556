//! The file work behind session stores: reading a session into one, and laying out one that comes from it.

mod config;
mod import;
mod metadata;
mod resume;
mod write;

use std::io;
use std::path::{Path, PathBuf};

pub use config::UserConfig;
pub use import::{Batch, Import};
pub use resume::{ResumeFolder, StoredSession, resume_in};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Could not {action} {}: {source}", path.display())]
    Io { action: &'static str, path: PathBuf, source: io::Error },
    #[error("{0:?} cannot be the name of a project or a session")]
    UnsafeName(String),
    #[error(transparent)]
    Transcript(#[from] crate::transcripts::Error),
}

/// For `map_err`: says what was being done, and to which path.
fn failed_to(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |source| Error::Io { action, path: path.into(), source }
}
