//! The data that a session store handles.

use ts_rs::TS;

use super::markers::{Extends, JsonObject};

super::exports![
    SessionKey,
    SessionStoreEntry,
    SessionStoreFlush,
    SessionSummaryEntry,
    ImportSessionToStoreOptions
];

/// Names one transcript in a store.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct SessionKey {
    /// The project's folder name: its path with `-` for all but letters and digits, or `CLAUDE_CODE_PROJECT_DIR_NAME`.
    project_key: String,
    session_id: String,
    /// Absent for the main transcript, and like `subagents/agent-ID` for any other. Never empty.
    subpath: Option<String>,
}

/// One line of a transcript. A store keeps it whole, as JSON, and need not understand it.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SessionStoreEntry {
    r#type: String,
    /// Messages have one. Notes such as titles and modes may not.
    uuid: Option<String>,
    /// In ISO 8601.
    timestamp: Option<String>,
    #[ts(flatten)]
    rest: Extends<JsonObject>,
}

super::string_enum! {
    /// When entries go to the store: `batched` at the end of a turn or after 500 entries or 1 MiB, `eager` as they come.
    pub enum SessionStoreFlush { Batched = "batched", Eager = "eager" }
}

/// What `foldSessionSummary` keeps of a session, so that it can be listed without being loaded.
#[derive(TS)]
#[ts(rename_all = "camelCase")]
pub struct SessionSummaryEntry {
    session_id: String,
    /// When it was stored, on the clock of the store's `listSessions`. A summary older than its session is not used.
    mtime: i64,
    /// To be stored and returned as it is.
    data: JsonObject,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct ImportSessionToStoreOptions {
    /// The session's project. Without it every project is searched, and the copy is filed under the current directory's.
    dir: Option<String>,
    /// The config folder to read. Defaults to `CLAUDE_CONFIG_DIR`, or else `~/.claude`.
    config_dir: Option<String>,
    /// Whether to copy the subagents' transcripts too. Defaults to true.
    include_subagents: Option<bool>,
    /// The most entries in one `append`. Defaults to 500. A batch also ends once it reaches 1 MiB.
    batch_size: Option<u32>,
}
