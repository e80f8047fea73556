//! The data that a session store handles.

use crate::wire::*;

exports![SessionKey, SessionStoreEntry, SessionStoreFlush, SessionSummaryEntry];

/// Names one transcript in a store.
#[wire]
#[serde(rename_all = "camelCase")]
pub struct SessionKey {
    /// The project's folder name: its path with `-` for all but letters and digits, or `CLAUDE_CODE_PROJECT_DIR_NAME`.
    project_key: String,
    session_id: String,
    /// Absent for the main transcript, and like `subagents/agent-ID` for any other. Never empty.
    subpath: Option<String>,
}

/// One line of a transcript. A store keeps it whole, as JSON, and need not understand it.
#[wire]
pub struct SessionStoreEntry {
    r#type: String,
    /// Messages have one. Notes such as titles and modes may not.
    uuid: Option<String>,
    /// In ISO 8601.
    timestamp: Option<String>,
    #[serde(flatten)]
    extra: AnyKeys,
}

super::string_enum! {
    /// When entries go to the store: `batched` at the end of a turn or after 500 entries or 1 MiB, `eager` as they come.
    pub enum SessionStoreFlush { Batched = "batched", Eager = "eager" }
}

/// What `foldSessionSummary` keeps of a session, so that it can be listed without being loaded.
#[wire]
#[serde(rename_all = "camelCase")]
pub struct SessionSummaryEntry {
    session_id: String,
    /// When it was stored, on the clock of the store's `listSessions`. A summary older than its session is not used.
    mtime: f64,
    /// To be stored and returned as it is.
    data: JsonObject,
}
