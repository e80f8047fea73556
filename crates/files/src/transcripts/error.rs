use std::io;
use std::path::{Path, PathBuf};

/// Callers match on these texts, so where the official SDK has the same error, the text is the same.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Invalid sessionId: {0}")]
    InvalidId(String),
    #[error("Session {id} not found in {}", place(.dir))]
    NotFound { id: String, dir: Option<String> },
    #[error("Session {0} not found")]
    NothingToFork(String),
    #[error("Session {0} has no messages to fork")]
    NoMessages(String),
    #[error("Message {message} not found in session {session}")]
    NoSuchMessage { message: String, session: String },
    #[error("The session's transcript was rewritten while it was being read: try again")]
    Rewritten,
    #[error("{} is no transcript: {cause}. A transcript is UTF-8, with one JSON object on each line", path.display())]
    NotJsonLines { path: PathBuf, cause: &'static str },
    #[error("{0:?} is no plain path inside the session's folder")]
    UnsafeName(String),
    #[error("title must be non-empty")]
    BlankTitle,
    #[error("tag must be non-empty (use null to clear)")]
    BlankTag,
    #[error("The session summary is not one that foldSessionSummary made: {0}")]
    BadSummary(serde_json::Error),
    #[error("Could not {action} {}: {source}", path.display())]
    File { action: &'static str, path: PathBuf, source: io::Error },
}

fn place(dir: &Option<String>) -> String {
    dir.as_ref().map_or("any project directory".into(), |dir| format!("project directory for {dir}"))
}

impl Error {
    /// For `map_err`.
    pub(super) fn file(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::File { action, path: path.into(), source }
    }

    /// The `code` of the JavaScript error.
    pub fn code(&self) -> Option<&'static str> {
        match self {
            Self::NotFound { .. } | Self::NothingToFork(_) => Some("SESSION_NOT_FOUND"),
            Self::File { source, .. } => match source.kind() {
                io::ErrorKind::NotFound => Some("ENOENT"),
                io::ErrorKind::PermissionDenied => Some("EACCES"),
                io::ErrorKind::NotADirectory => Some("ENOTDIR"),
                io::ErrorKind::ReadOnlyFilesystem => Some("EROFS"),
                io::ErrorKind::StorageFull => Some("ENOSPC"),
                _ => None,
            },
            _ => None,
        }
    }
}
