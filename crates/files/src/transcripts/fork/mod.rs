//! Forks a session: the same conversation under a new id, with new uuids.

pub mod copy;
mod cut;
mod rewrite;

use std::collections::HashSet;

use types::json::Text;
use types::sessions::ForkSessionOptions;
use uuid::Uuid;

use super::entry::Kind;
use super::index::{Index, Wants};
use super::scan::Value;
use super::{Error, Label, Summary, Transcript, prompt, time, write};

const ROUTE: &str = "api-request-route";
const NOTES: &[&str] = &[
    ROUTE,
    "history-suppression",
    "content-replacement",
    "atis-latch",
    "tools-used",
    "relocated",
    "custom-title",
    "ai-title",
];
/// How much is collected before it is written.
const WRITE_BYTES: usize = 256 * 1024;

/// A fork that has been checked and can be written.
pub struct Fork<'a> {
    source: &'a Transcript,
    source_id: &'a str,
    pub id: String,
    index: Index,
    cut: cut::Cut,
    title: Option<Text>,
    now: String,
}

impl<'a> Fork<'a> {
    pub fn plan(
        source: &'a Transcript,
        source_id: &'a str,
        options: &ForkSessionOptions,
    ) -> Result<Self, Error> {
        let mut index = Index::read(source, Wants { envelopes: false, notes: NOTES })?;
        index.nodes.retain(|node| !node.is_sidechain);
        let cut = match options.up_to_message_id.as_ref().map(Text::to_string).filter(|id| !id.is_empty()) {
            Some(message) if !index.nodes.is_empty() => cut::Cut::at(&mut index.nodes, message.as_bytes())
                .ok_or_else(|| Error::NoSuchMessage { message, session: source_id.into() })?,
            _ => cut::Cut::whole(&index.nodes),
        };
        if index.nodes.iter().all(|node| node.kind == Kind::Progress) {
            return Err(Error::NoMessages(source_id.into()));
        }
        let title = options.title.as_ref().map(prompt::trim).filter(|title| !title.is_empty());
        Ok(Self { source, source_id, id: Uuid::new_v4().to_string(), index, cut, title, now: time::now() })
    }

    /// Hands the fork's transcript to `sink`, in runs of whole lines.
    pub fn write(&self, mut sink: impl FnMut(&[u8]) -> Result<(), Error>) -> Result<(), Error> {
        let mut out = Vec::new();
        self.write_opening(&mut out);

        let rewriter = rewrite::Rewriter::new(self);
        let nodes = self.index.nodes.iter().enumerate();
        let mut kept = nodes.filter(|&(position, _)| self.keeps(position)).peekable();
        let mut buffer = Vec::new();
        let mut lines = self.source.lines(0..self.source.len, &mut buffer);
        while let Some(&(position, node)) = kept.peek() {
            let line = lines.next()?.filter(|line| line.offset <= node.line.start).ok_or(Error::Rewritten)?;
            if line.offset == node.line.start {
                kept.next();
                rewriter
                    .write(&mut out, position, line.bytes, kept.peek().is_none())
                    .ok_or(Error::Rewritten)?;
            }
            if out.len() >= WRITE_BYTES {
                sink(&out)?;
                out.clear();
            }
        }

        self.write_state(&mut out);
        out.extend(Label::Title(self.title()?).line(&self.id, true)?);
        sink(&out)
    }

    fn keeps(&self, position: usize) -> bool {
        self.index.nodes[position].kind != Kind::Progress
            && self.cut.keeps(position, &self.index.nodes[position])
    }

    /// The CLI reads these to learn which providers have seen the conversation.
    fn write_opening(&self, out: &mut Vec<u8>) {
        if self.index.notes("history-suppression").next().is_some() {
            self.write_note(out, "history-suppression", |note| {
                _ = note.name("cause", "fork_inherit").name("ts", &self.now)
            });
        }
        let mut seen = HashSet::new();
        let routes = self.index.notes(ROUTE).map(|route| (route.get("provider"), route.get("credential")));
        let mut routes = Vec::from_iter(routes.filter(|&route| seen.insert(route)));
        if routes.is_empty() {
            routes.push((Value(br#""unrecorded""#), Value(br#""unrecorded""#)));
        }
        for (provider, credential) in routes {
            self.write_note(out, ROUTE, |note| {
                _ = note.value("provider", provider).value("credential", credential)
            });
        }
    }

    /// What a resumed session needs besides its messages.
    fn write_state(&self, out: &mut Vec<u8>) {
        let own = |kind, key| {
            let notes = self.index.notes(kind).filter(|note| note.get("sessionId").is(self.source_id));
            notes.map(move |note| note.get(key)).filter(|value| value.is_present())
        };
        let write_list = |out: &mut Vec<u8>, values: Vec<Value>| {
            write::array(out, values, |out, value| out.extend(value.0))
        };

        let replacements = Vec::from_iter(own("content-replacement", "replacements").flat_map(Value::items));
        if !replacements.is_empty() {
            self.write_note(out, "content-replacement", |note| {
                write_list(note.key("replacements"), replacements);
                note.name("uuid", Uuid::new_v4().to_string()).name("timestamp", &self.now);
            });
        }
        if let Some(atis) = own("atis-latch", "atis").next_back() {
            self.write_note(out, "atis-latch", |note| _ = note.value("atis", atis));
        }
        let mut seen = HashSet::new();
        let tools = Vec::from_iter(
            own("tools-used", "tools").rev().flat_map(Value::items).filter(|&tool| seen.insert(tool)),
        );
        if !tools.is_empty() {
            self.write_note(out, "tools-used", |note| write_list(note.key("tools"), tools));
        }
        if let Some(cwd) = own("relocated", "relocatedCwd").next_back() {
            self.write_note(out, "relocated", |note| _ = note.value("relocatedCwd", cwd));
        }
    }

    fn write_note(&self, out: &mut Vec<u8>, kind: &str, fields: impl FnOnce(&mut write::Object)) {
        write::line(out, kind, |note| fields(note.name("sessionId", &self.id)));
    }

    fn title(&self) -> Result<Text, Error> {
        if let Some(title) = &self.title {
            return Ok(title.clone());
        }
        let mut summary = Summary::default();
        for note in self.index.notes("ai-title").chain(self.index.notes("custom-title")) {
            summary.fold_lines(note.0);
        }
        if summary.title().is_none() {
            self.source.any_entry(|entry| {
                summary.fold(&entry);
                summary.title().is_some() || summary.first_prompt_locked
            })?;
        }
        let name = summary.title().or(summary.prompt()).map_or(b"Forked session".as_slice(), Text::as_ref);
        Ok(Text::from_wtf8([name, b" (fork)"].concat()))
    }
}
