//! `copyTranscriptForFork`: a fork that keeps its uuids, made while the transcript streams past.

use memchr::{memchr, memmem};
use serde::{Deserialize, Serialize};

use crate::json::Text;
use crate::transcripts::entry::Entry;
use crate::transcripts::scan::Value;
use crate::transcripts::source::trim;
use crate::transcripts::write;

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct CopyOptions {
    session_id: Option<Text>,
    before: Option<Text>,
    end_at_cut: Option<bool>,
    without_names: Option<bool>,
    plan: Option<Plan>,
}

#[derive(Deserialize)]
struct Plan {
    from: Text,
    to: Text,
}

/// `ForkCopyResult`.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Findings {
    was_cut: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    left_worktree: Option<Text>,
}

#[derive(Default)]
pub struct Copier {
    options: CopyOptions,
    findings: Findings,
    unfinished: Vec<u8>,
    /// Entries that the CLI finds by session id, repeated under the fork's at the end.
    repeated: Vec<u8>,
}

impl Copier {
    pub fn new(options: CopyOptions) -> Self {
        Self { options, ..Self::default() }
    }

    /// Whether the rest of the source would change nothing.
    pub fn is_done(&self) -> bool {
        self.findings.was_cut && self.options.end_at_cut == Some(true)
    }

    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    /// Takes the next bytes of the source, and returns the next of the copy.
    pub fn push(&mut self, mut bytes: &[u8]) -> Vec<u8> {
        let mut out = Vec::with_capacity(bytes.len());
        while let Some(end) = memchr(b'\n', bytes).filter(|_| !self.is_done()) {
            let mut line = std::mem::take(&mut self.unfinished);
            line.extend_from_slice(&bytes[..end]);
            self.copy(&mut out, &line);
            bytes = &bytes[end + 1..];
        }
        self.unfinished.extend_from_slice(bytes);
        out
    }

    /// The last bytes of the copy. A line that the CLI is still writing is left out.
    pub fn finish(&mut self) -> Vec<u8> {
        let (mut out, last) = (Vec::new(), std::mem::take(&mut self.unfinished));
        if !self.is_done() && Entry::parse(trim(&last)).is_some() {
            self.copy(&mut out, &last);
        }
        if !self.is_done() {
            out.append(&mut self.repeated);
        }
        out
    }

    fn copy(&mut self, out: &mut Vec<u8>, line: &[u8]) {
        let entry = Entry::parse(trim(line));
        let whole = Value(if entry.is_some() { trim(line) } else { b"" });
        let entry = entry.unwrap_or_default();
        let kind = entry.kind.name();
        if self.options.before.is_some()
            && entry.linked_kind().is_some()
            && entry.uuid.text() == self.options.before
        {
            self.findings.was_cut = true;
        }

        let is_session_state = matches!(kind, b"api-request-route" | b"atis-latch" | b"tools-used");
        if let Some(id) = self.options.session_id.as_ref().filter(|_| is_session_state) {
            write_with(&mut self.repeated, whole, "sessionId", &id.to_json());
        }
        let is_name = matches!(kind, b"custom-title" | b"ai-title" | b"agent-name");
        if self.findings.was_cut && !is_session_state || is_name && self.options.without_names == Some(true) {
            return;
        }

        if kind == b"worktree-state" {
            // The worktree stays with the source session.
            self.findings.left_worktree = whole.get("worktreeSession").get("worktreePath").text();
            return write_with(out, whole, "worktreeSession", "null");
        }
        if let Some(plan) = &self.options.plan
            && memmem::find(line, b"\"slug\"").is_some()
            && whole.get("slug").text().as_ref() == Some(&plan.from)
        {
            return write_with(out, whole, "slug", &plan.to.to_json());
        }
        out.extend_from_slice(line);
        out.push(b'\n');
        if kind == b"bridge-session" {
            // So does its remote connection.
            write::line(out, "bridge-session", |blank| {
                blank
                    .value("sessionId", entry.session_id)
                    .name("bridgeSessionId", "")
                    .value("lastSequenceNum", Value(b"0"));
            });
        }
    }
}

fn write_with(out: &mut Vec<u8>, entry: Value, key: &str, json: &str) {
    write::edited(out, entry, |found| (found == key.as_bytes()).then_some(Value(json.as_bytes())));
    out.push(b'\n');
}
