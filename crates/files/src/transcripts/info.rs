//! A session's row in a listing.

use serde::Serialize;
use types::json::Text;

use super::summary::{Summary, filled};

/// `SDKSessionInfo`. What is unknown is `null` here and `undefined` in JavaScript.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SessionInfo {
    pub(super) session_id: String,
    summary: Text,
    last_modified: f64,
    pub(super) file_size: Option<u64>,
    custom_title: Option<Text>,
    first_prompt: Option<Text>,
    git_branch: Option<Text>,
    cwd: Option<Text>,
    tag: Option<Text>,
    created_at: Option<i64>,
    pub(super) archived: Option<bool>,
}

impl SessionInfo {
    /// `None` for a subagent's transcript, and for one with nothing to call it by.
    pub fn new(session_id: &str, summary: &Summary, last_modified: f64, dir: Option<&str>) -> Option<Self> {
        if summary.is_sidechain == Some(true) {
            return None;
        }
        let name = (summary.title().or(filled(&summary.last_prompt)).or(filled(&summary.summary_hint)))
            .or(summary.prompt())
            .or(filled(&summary.prompt_fallback))?;
        Some(Self {
            session_id: session_id.into(),
            summary: name.clone(),
            last_modified,
            file_size: None,
            custom_title: summary.title().cloned(),
            first_prompt: summary.prompt().cloned(),
            git_branch: filled(&summary.git_branch).cloned(),
            cwd: filled(&summary.cwd).cloned().or(dir.map(Text::from)),
            tag: filled(&summary.tag).cloned(),
            created_at: summary.created_at,
            archived: None,
        })
    }

    /// The order of listings: newest first, then by id.
    pub fn order(a: (f64, &str), b: (f64, &str)) -> std::cmp::Ordering {
        b.0.total_cmp(&a.0).then_with(|| b.1.cmp(a.1))
    }
}
