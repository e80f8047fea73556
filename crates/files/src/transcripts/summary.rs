//! What is known of a session after reading some of its entries.

use serde::{Deserialize, Serialize};
use types::json::Text;
use types::sessions::SDKSessionInfo;

use super::entry::Entry;
use super::prompt::Prompt;
use super::transcript::split_lines;
use super::{Error, time};

const IMAGE: &str = "Image";
const DOCUMENT: &str = "Document";

/// Session stores keep this as a summary's `data` and may share it with the official SDK, so the names are fixed.
#[serde_with::skip_serializing_none]
#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Summary {
    pub(super) is_sidechain: Option<bool>,
    pub(super) created_at: Option<i64>,
    pub(super) cwd: Option<Text>,
    pub(super) first_prompt: Option<Text>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) first_prompt_locked: bool,
    pub(super) command_fallback: Option<Text>,
    /// Ours alone: a name for a session that has nothing better, without which it would not be listed.
    pub(super) prompt_fallback: Option<Text>,
    pub(super) git_branch: Option<Text>,
    pub(super) custom_title: Option<Text>,
    pub(super) ai_title: Option<Text>,
    pub(super) last_prompt: Option<Text>,
    pub(super) summary_hint: Option<Text>,
    pub(super) tag: Option<Text>,
}

impl Summary {
    pub fn from_json(json: &str) -> Result<Self, Error> {
        serde_json::from_str(json).map_err(Error::BadSummary)
    }

    pub fn fold_lines(&mut self, jsonl: &[u8]) {
        for entry in split_lines(jsonl).filter_map(Entry::parse) {
            self.fold(&entry);
        }
    }

    pub(super) fn fold(&mut self, entry: &Entry) {
        self.is_sidechain.get_or_insert(entry.is_sidechain.is_true());
        if self.created_at.is_none() {
            self.created_at = time::parse(entry.timestamp.name());
        }
        if entry.kind.is("relocated") && entry.relocated_cwd.is_set() {
            self.cwd = entry.relocated_cwd.text();
        } else if self.cwd.is_none() && entry.cwd.is_set() {
            self.cwd = entry.cwd.text();
        }
        if !self.first_prompt_locked
            && let Some(prompt) = Prompt::of(entry)
        {
            self.fold_prompt(prompt);
        }
        for (field, value) in [
            (&mut self.git_branch, entry.git_branch),
            (&mut self.custom_title, entry.custom_title),
            (&mut self.ai_title, entry.ai_title),
            (&mut self.last_prompt, entry.last_prompt),
            (&mut self.summary_hint, entry.summary),
        ] {
            if let Some(text) = value.text() {
                *field = Some(text);
            }
        }
        if entry.kind.is("tag") {
            self.tag = entry.tag.text().filter(|tag| !tag.is_empty());
        }
    }

    fn fold_prompt(&mut self, prompt: Prompt) {
        self.command_fallback = self.command_fallback.take().or(prompt.command);
        self.first_prompt_locked = prompt.typed.is_some();
        self.first_prompt = prompt.typed;
        let earlier = self.prompt_fallback.take();
        self.prompt_fallback = if self.first_prompt_locked || self.command_fallback.is_some() {
            None
        } else if prompt.has_image || earlier.as_ref().is_some_and(|text| text == IMAGE) {
            Some(IMAGE.into())
        } else if prompt.has_document {
            Some(DOCUMENT.into())
        } else {
            earlier.or(prompt.tagged)
        };
    }

    /// The session's row in a listing. `None` for a subagent's transcript, and for one with nothing to call it by.
    pub fn info(&self, session_id: &str, last_modified: f64, dir: Option<&str>) -> Option<SDKSessionInfo> {
        let name = self.title().or(filled(&self.last_prompt)).or(filled(&self.summary_hint));
        let name = name.or(self.prompt()).or(filled(&self.prompt_fallback))?;
        (self.is_sidechain != Some(true)).then(|| SDKSessionInfo {
            session_id: session_id.into(),
            summary: name.clone(),
            last_modified,
            file_size: None,
            custom_title: self.title().cloned(),
            first_prompt: self.prompt().cloned(),
            git_branch: filled(&self.git_branch).cloned(),
            cwd: filled(&self.cwd).cloned().or(dir.map(Text::from)),
            tag: filled(&self.tag).cloned(),
            created_at: self.created_at,
            archived: None,
        })
    }

    pub(super) fn title(&self) -> Option<&Text> {
        filled(&self.custom_title).or(filled(&self.ai_title))
    }

    pub(super) fn prompt(&self) -> Option<&Text> {
        filled(&self.first_prompt).or(filled(&self.command_fallback))
    }
}

fn filled(text: &Option<Text>) -> Option<&Text> {
    text.as_ref().filter(|text| !text.is_empty())
}
