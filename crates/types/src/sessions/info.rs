//! The results that quote a transcript's text. What an `SDKSessionInfo` doesn't know is `null` in its JSON.

use serde::{Deserialize, Serialize};

use crate::json::Text;

crate::exports![SDKSessionInfo];

/// A saved session, as a list shows it.
#[derive(Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct SDKSessionInfo {
    pub session_id: String,
    /// A name to show: the title, or else the latest prompt, or else the first.
    pub summary: Text,
    /// The time of the last write, in epoch milliseconds.
    pub last_modified: f64,
    /// The transcript's size in bytes. A session store doesn't tell it.
    pub file_size: Option<u64>,
    /// The title that was set, or else the one that the CLI made up.
    pub custom_title: Option<Text>,
    /// The first thing that the user typed, on one line and cut to 200 characters.
    pub first_prompt: Option<Text>,
    /// The branch that was checked out last. `HEAD` outside a repository.
    pub git_branch: Option<Text>,
    pub cwd: Option<Text>,
    pub tag: Option<Text>,
    /// In epoch milliseconds.
    pub created_at: Option<i64>,
    /// Unset unless it was ever archived. A later prompt makes it false.
    pub archived: Option<bool>,
}

#[wire::output(export, camelCase)]
#[derive(Default)]
pub struct ForkCopyResult {
    /// Whether the message named by `before` was found.
    pub was_cut: bool,
    /// The worktree that the source was in, which the copy is not. It comes from the transcript, so don't trust it as a path.
    pub left_worktree: Option<Text>,
}
