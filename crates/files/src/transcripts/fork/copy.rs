//! `copyTranscriptForFork`: a fork that keeps its uuids, made while the transcript streams past.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use memchr::{memchr, memmem};
use types::json::Text;
use types::sessions::{ForkCopyOptions, ForkCopyResult};

use crate::transcripts::entry::Entry;
use crate::transcripts::index::Id;
use crate::transcripts::scan::Value;
use crate::transcripts::transcript::trim;
use crate::transcripts::write;

const STATE: &[&str] =
    &["api-request-route", "atis-latch", "tools-used", "history-suppression", "content-replacement"];
const MAX_OWNERS: usize = 64;

#[derive(Default)]
pub struct Copier {
    options: ForkCopyOptions,
    pub findings: ForkCopyResult,
    unfinished: Vec<u8>,
    state: State,
    /// The uuids so far, and that of the entry at which the CLI would resume. Kept only if there may be a cut.
    seen: HashSet<Id>,
    leaf: Id,
}

/// The entries that the CLI finds by session id. They are written again at the end, for each id that needs them.
#[derive(Default)]
struct State {
    /// Each without its id, in the order of last appearance, with whether the cut left it out.
    entries: HashMap<Vec<u8>, (usize, bool)>,
    count: usize,
    /// The ids that the copied ones have.
    owners: IndexSet<Vec<u8>>,
}

impl State {
    fn add(&mut self, entry: Value, is_cut: bool) {
        self.entries.insert(write::replaced(entry, "sessionId", Value::default()), (self.count, is_cut));
        self.count += 1;
        if !is_cut && entry.get("sessionId").is_string() {
            self.owners.insert(entry.get("sessionId").0.into());
        }
    }

    fn write(&self, out: &mut Vec<u8>, fork_id: Option<&Text>) {
        let mut entries = Vec::from_iter(&self.entries);
        entries.sort_by_key(|(_, (place, _))| place);
        let mut write_for = |id: &[u8], needs_all: bool| {
            for (entry, _) in entries.iter().filter(|(_, (_, is_cut))| needs_all || *is_cut) {
                write::Object::new(out).spread(entry).value("sessionId", Value(id));
                out.push(b'\n');
            }
        };
        // Each copy of a copy adds an id, and only recent ones are resumed. The cap keeps the output linear.
        for owner in self.owners.iter().skip(self.owners.len().saturating_sub(MAX_OWNERS)) {
            write_for(owner, self.owners.len() > 1);
        }
        if let Some(id) = fork_id {
            write_for(id.to_json().as_bytes(), true);
        }
    }
}

impl Copier {
    pub fn new(options: ForkCopyOptions) -> Self {
        Self { options, ..Self::default() }
    }

    /// Whether the rest of the source would change nothing.
    pub fn is_done(&self) -> bool {
        self.findings.was_cut && self.options.end_at_cut == Some(true)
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
        if self.options.end_at_cut != Some(true) {
            self.state.write(&mut out, self.options.session_id.as_ref());
        }
        out
    }

    fn look_for_cut(&mut self, out: &mut Vec<u8>, entry: &Entry, whole: Value) {
        if entry.kind.is("last-prompt") && whole.get("explicit").is_true() {
            self.leaf = whole.get("leafUuid").name().into();
        } else if entry.linked_kind().is_some() && entry.uuid.text() != self.options.before {
            self.leaf = entry.uuid.name().into();
            self.seen.insert(self.leaf.clone());
        } else if entry.linked_kind().is_some() {
            self.findings.was_cut = true;
            let parent = entry.parent_uuid.name();
            let is_known =
                self.seen.contains(parent) || parent.is_empty() && !entry.subtype.is("compact_boundary");
            // The cut starts a branch, so the CLI must be told not to resume the one that was written last.
            if is_known && *parent != *self.leaf {
                write::line(out, "last-prompt", |note| {
                    note.value("leafUuid", entry.parent_uuid.or(Value::NULL)).flag("explicit", true);
                    note.flag("rewound", true).value("sessionId", entry.session_id);
                });
            }
        }
    }

    fn copy(&mut self, out: &mut Vec<u8>, line: &[u8]) {
        let entry = Entry::parse(trim(line));
        let whole = Value(if entry.is_some() { trim(line) } else { b"" });
        let entry = entry.unwrap_or_default();
        let kind = entry.kind.name();
        if self.options.before.is_some() && !self.findings.was_cut {
            self.look_for_cut(out, &entry, whole);
        }
        if entry.kind.is_any(STATE) {
            self.state.add(whole, self.findings.was_cut);
        }
        let is_name = matches!(kind, b"custom-title" | b"ai-title" | b"agent-name");
        if self.findings.was_cut || is_name && self.options.without_names == Some(true) {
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
    out.extend(write::replaced(entry, key, Value(json.as_bytes())));
    out.push(b'\n');
}
