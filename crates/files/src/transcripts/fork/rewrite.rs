//! Writes one entry of a fork. Whatever is not an id is copied byte for byte.

use foldhash::HashMap;
use uuid::Uuid;
use uuid::fmt::Hyphenated;

use super::Fork;
use crate::transcripts::entry::Kind;
use crate::transcripts::index::Role;
use crate::transcripts::scan::{Cursor, Value};
use crate::transcripts::write::{self, Object};

pub struct Rewriter<'a> {
    fork: &'a Fork<'a>,
    positions: HashMap<&'a [u8], usize>,
    parents: Vec<Option<usize>>,
    /// Each node's new uuid, in quotes.
    uuids: Vec<[u8; Hyphenated::LENGTH + 2]>,
}

impl<'a> Rewriter<'a> {
    pub fn new(fork: &'a Fork<'a>) -> Self {
        let positions = fork.index.positions();
        let parents = fork.index.parents(&positions, |position| !fork.keeps(position));
        let mut uuids = vec![[b'"'; Hyphenated::LENGTH + 2]; parents.len()];
        for quoted in &mut uuids {
            Uuid::new_v4().hyphenated().encode_lower(&mut quoted[1..]);
        }
        Self { fork, positions, parents, uuids }
    }

    /// `None` if the line is no longer the entry that was indexed.
    pub fn write(&self, out: &mut Vec<u8>, position: usize, line: &[u8], is_last: bool) -> Option<()> {
        let (fork, node) = (self.fork, &self.fork.index.nodes[position]);
        let [mut uuid, mut session_id, mut request_session_id] = [Value::default(); 3];
        let mut entry = Object::new(out);
        let parent = self.parents[position].map_or(Value::NULL, |parent| Value(&self.uuids[parent]));
        entry.value("parentUuid", parent).value("isSidechain", Value(b"false"));
        let copied = Cursor::new(line).object(|key, cursor| {
            let value = cursor.value()?;
            match key {
                b"uuid" => {
                    uuid = value;
                    entry.value(key, self.renamed(value).unwrap_or(value));
                }
                b"sessionId" => session_id = value,
                b"requestSessionId" if node.kind == Kind::Assistant => request_session_id = value,
                b"logicalParentUuid" => _ = entry.value(key, self.renamed(value).unwrap_or(Value::NULL)),
                b"compactMetadata" if value.is_object() => {
                    self.write_compaction(entry.key(key), value, position)
                }
                b"attachment" if matches!(node.role, Role::Queued { .. }) => {
                    let source = value.get("source_uuid");
                    entry.key(key).extend(write::replaced(
                        value,
                        "source_uuid",
                        self.renamed(source).unwrap_or(source),
                    ));
                }
                b"timestamp" if is_last => {}
                b"parentUuid" | b"isSidechain" | b"forkedFrom" => {}
                // These tie an entry to the process that wrote it.
                b"slug" | b"agentName" | b"teamName" | b"sessionKind" | b"sourceToolAssistantUUID" => {}
                _ => _ = entry.value(key, value),
            }
            Ok(())
        });
        if is_last {
            entry.name("timestamp", &fork.now);
        }
        entry.name("sessionId", &fork.id);
        if node.kind == Kind::Assistant {
            match request_session_id.or(session_id) {
                id if id.is_string() => entry.value("requestSessionId", id),
                _ => entry.name("requestSessionId", fork.source_id),
            };
        }
        Object::new(entry.key("forkedFrom")).name("sessionId", fork.source_id).value("messageUuid", uuid);
        drop(entry);
        out.push(b'\n');
        (copied.is_ok() && uuid.name() == &*node.uuid).then_some(())
    }

    fn renamed(&self, uuid: Value) -> Option<Value<'_>> {
        self.positions
            .get(uuid.name())
            .filter(|_| uuid.is_string())
            .map(|&position| Value(&self.uuids[position]))
    }

    fn write_compaction(&self, out: &mut Vec<u8>, metadata: Value, position: usize) {
        let mut copy = Object::new(out);
        let is_emptied = self.fork.cut.emptied_boundary == Some(position);
        // `postTokens` counts the preserved messages too.
        for (key, value) in metadata.members().filter(|member| !(is_emptied && member.0 == b"postTokens")) {
            if !matches!(key, b"preservedMessages" | b"preservedSegment") || !value.is_object() {
                copy.value(key, value);
            } else if !is_emptied {
                let mut preserved = Object::new(copy.key(key));
                let write_uuid = |out: &mut Vec<u8>, uuid| out.extend(self.renamed(uuid).unwrap_or(uuid).0);
                for (key, uuids) in value.members() {
                    match uuids.is_array() {
                        true => write::array(preserved.key(key), uuids.items(), write_uuid),
                        false => write_uuid(preserved.key(key), uuids),
                    }
                }
            }
        }
    }
}
