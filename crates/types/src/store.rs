//! The data that a session store handles.

use crate::wire::*;

/// Names one transcript in a store.
#[wire(export, camelCase)]
pub struct SessionKey {
    /// The project's folder name: its path with `-` for all but letters and digits, or `CLAUDE_CODE_PROJECT_DIR_NAME`.
    project_key: String,
    session_id: String,
    /// Absent for the main transcript, and like `subagents/agent-ID` for any other. Never empty.
    subpath: Option<String>,
}

/// One line of a transcript. A store keeps it whole, as JSON, and need not understand it.
#[wire(export)]
pub struct SessionStoreEntry {
    r#type: String,
    /// Messages have one. Notes such as titles and modes may not.
    uuid: Option<String>,
    /// In ISO 8601.
    timestamp: Option<String>,
    extra: AnyKeys,
}

/// What `foldSessionSummary` keeps of a session, so that it can be listed without being loaded.
#[wire(export, camelCase)]
pub struct SessionSummaryEntry {
    session_id: String,
    /// When it was stored, on the clock of the store's `listSessions`. A summary older than its session is not used.
    mtime: f64,
    /// To be stored and returned as it is.
    data: JsonObject,
}
