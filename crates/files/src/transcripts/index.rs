//! One pass over a transcript that keeps how its entries link up and where they are, but not what they say.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::conversation::envelope::Envelope;
use super::entry::{Entry, Kind, leading_type};
use super::prompt::INTERRUPTION;
use super::scan::Value;
use super::transcript::Line;
use super::{Error, Transcript, parallel};

/// How much of a transcript one thread takes at a time.
const PART_BYTES: u64 = 1024 * 1024;

/// An id as the transcript spells it, without its quotes. Empty if there is none.
pub type Id = Box<[u8]>;

#[derive(Default)]
pub struct Index {
    /// The linked entries, in file order.
    pub nodes: Vec<Node>,
    /// The unlinked entries that were asked for, in file order.
    notes: Vec<Box<[u8]>>,
    gaps: Vec<Gap>,
}

/// A line that could not be read. It may have been the parent of a later entry.
struct Gap {
    /// How many nodes come before it.
    position: usize,
    /// Its `parentUuid`, which the CLI writes first, so that a torn line still has it.
    parent: Option<Id>,
}

pub struct Node {
    pub line: Range<u64>,
    pub kind: Kind,
    pub role: Role,
    pub uuid: Id,
    pub parent: Id,
    /// Whether `parent` stands in for an entry that a store has lost.
    pub is_relinked: bool,
    pub timestamp: Id,
    pub is_sidechain: bool,
    pub is_teammate: bool,
    pub is_meta: bool,
    /// The API's id of a response, which all the entries made from its blocks share.
    pub message_id: Id,
    /// The calls that an assistant entry makes, or that a user entry answers.
    pub tool_ids: Vec<Id>,
    /// Whether the calls are of a kind that hosts are not shown.
    pub hides_calls: bool,
    /// How to show it, if it can be shown and the reader wants to.
    pub envelope: Option<Envelope>,
}

/// The part that an entry plays, where that affects the entries around it.
#[derive(PartialEq)]
pub enum Role {
    None,
    ToolResult,
    Interruption,
    /// A local slash command leaves these three, in this order.
    Caveat,
    Command,
    CommandOutput,
    /// A prompt that arrived during a turn, with the uuid that its sender gave it.
    Queued {
        source_uuid: Id,
        delivery_id: Id,
    },
    /// A compaction, with its `compactMetadata` and the entry that came before it.
    Boundary {
        metadata: Box<[u8]>,
        previous: Id,
    },
    CompactSummary,
    /// Skills or a goal that a compaction put back.
    Restored,
}

/// What a reader needs of an index.
#[derive(Clone, Copy)]
pub struct Wants {
    pub envelopes: bool,
    /// The types of the unlinked entries to keep.
    pub notes: &'static [&'static str],
}

impl Index {
    pub fn read(transcript: &Transcript, wants: Wants) -> Result<Self, Error> {
        let starts = Vec::from_iter((0..transcript.len).step_by(PART_BYTES as usize));
        let parts = parallel::map(&starts, 2, |buffer: &mut Vec<u8>, &start| {
            let mut part = Self::default();
            let mut lines = transcript.lines(start..start + PART_BYTES, buffer);
            while let Some(line) = lines.next()? {
                part.add(&line, wants);
            }
            Ok(part)
        });
        let parts = parts.into_iter().collect::<Result<Vec<Self>, Error>>()?;
        let nodes = Vec::with_capacity(parts.iter().map(|part| part.nodes.len()).sum());
        let mut index = Self { nodes, ..Self::default() };
        for part in parts {
            let before = index.nodes.len();
            let moved = |gap: Gap| Gap { position: before + gap.position, ..gap };
            index.gaps.extend(part.gaps.into_iter().map(moved));
            index.nodes.extend(part.nodes);
            index.notes.extend(part.notes);
        }
        if !index.gaps.is_empty() {
            index.bridge_damaged_lines();
        }
        if transcript.is_from_store {
            index.bridge_lost_entries();
        }
        Ok(index)
    }

    /// Gives the children of a damaged entry to its parent. Otherwise all that came before it would be lost too.
    fn bridge_damaged_lines(&mut self) {
        let known: HashSet<Id> =
            self.nodes.iter().map(|node| node.uuid.clone()).chain([Id::default()]).collect();
        let mut bridges: HashMap<Id, Id> = HashMap::default();
        let (mut gaps, mut open) = (self.gaps.iter().peekable(), None);
        for position in 0..self.nodes.len() {
            while let Some(gap) = gaps.next_if(|gap| gap.position == position) {
                // Of several damaged lines in a row, only the first that has a parent can have a known one.
                let has_better = |open: &Gap| open.position == position && open.parent.is_some();
                open = open.filter(|&open| has_better(open)).or(Some(gap));
            }
            let missing = &self.nodes[position].parent;
            if known.contains(missing) {
                continue;
            }
            // Garbage is taken for a lost entry only by the entry right after it.
            if !bridges.contains_key(missing)
                && let Some(gap) = open.take().filter(|gap| gap.parent.is_some() || gap.position == position)
            {
                let previous =
                    || gap.position.checked_sub(1).map(|previous| self.nodes[previous].uuid.clone());
                let parent = gap.parent.clone().filter(|parent| known.contains(parent)).or_else(previous);
                bridges.insert(missing.clone(), parent.unwrap_or_default());
            }
            if let Some(parent) = bridges.get(missing) {
                self.nodes[position].parent = parent.clone();
            }
        }
    }

    /// Links an entry whose parent is missing to the entry before it. Other writers to a store, our earlier releases
    /// among them, drop a batch that it refuses and carry on.
    fn bridge_lost_entries(&mut self) {
        let known: HashSet<_> = self.nodes.iter().map(|node| &node.uuid).collect();
        let (mut bridges, mut relinked) = (HashMap::default(), Vec::new());
        // The latest entry of the main thread, and that of a subagent.
        let mut latest = [None; 2];
        for (position, node) in self.nodes.iter().enumerate() {
            let previous = latest[usize::from(node.is_sidechain)].replace(&node.uuid);
            if !node.parent.is_empty() && !known.contains(&node.parent) {
                let parent = bridges.entry(&node.parent).or_insert(previous);
                relinked.extend(parent.map(|parent| (position, parent.clone())));
            }
        }
        for (position, parent) in relinked {
            (self.nodes[position].parent, self.nodes[position].is_relinked) = (parent, true);
        }
    }

    fn add(&mut self, line: &Line, wants: Wants) {
        let is_note = |kind: &[u8]| wants.notes.iter().any(|note| note.as_bytes() == kind);
        if leading_type(line.bytes).is_some_and(|kind| Kind::of(kind).is_none() && !is_note(kind)) {
            return;
        }
        let Some(entry) = Entry::parse(line.bytes) else {
            let parent = Some(Value(line.bytes).get("parentUuid")).filter(|parent| parent.is_present());
            let is_new =
                parent.is_some() || self.gaps.last().is_none_or(|gap| gap.position < self.nodes.len());
            if is_new && !line.bytes.is_empty() {
                self.gaps.push(Gap { position: self.nodes.len(), parent: parent.map(|id| id.name().into()) });
            }
            return;
        };
        match entry.linked_kind() {
            Some(kind) if entry.uuid.is_string() => self.nodes.push(Node::new(kind, &entry, line, wants)),
            None if is_note(entry.kind.name()) => self.notes.push(line.bytes.into()),
            _ => {}
        }
    }

    pub fn notes(&self, kind: &str) -> impl DoubleEndedIterator<Item = Value<'_>> {
        self.notes.iter().map(|note| Value(note)).filter(move |note| note.get("type").is(kind))
    }

    /// The position of each uuid. Of two entries with the same one, the later counts.
    pub fn positions(&self) -> HashMap<&[u8], usize> {
        self.nodes.iter().enumerate().map(|(position, node)| (&*node.uuid, position)).collect()
    }

    /// Each node's nearest ancestor that is not one of those to be `skipped`.
    pub fn parents(
        &self,
        positions: &HashMap<&[u8], usize>,
        skipped: impl Fn(usize) -> bool,
    ) -> Vec<Option<usize>> {
        let parent = |node: &Node| positions.get(&*node.parent).copied().filter(|_| !node.parent.is_empty());
        let mut parents = Vec::from_iter(self.nodes.iter().map(parent));
        let mut path = Vec::new();
        for start in 0..parents.len() {
            // Cutting each link as it is followed ends a cycle, and mending the path keeps this linear.
            let mut at = Some(start);
            while let Some(position) = at.filter(|&position| path.is_empty() || skipped(position)) {
                path.push(position);
                at = parents[position].take();
            }
            path.drain(..).for_each(|position| parents[position] = at);
        }
        parents
    }
}

impl Node {
    fn new(kind: Kind, entry: &Entry, line: &Line, wants: Wants) -> Self {
        let message = &entry.message;
        let tool_ids: Vec<Id> = match kind {
            Kind::Assistant => message.blocks_of("tool_use").map(|block| block.id.name().into()).collect(),
            _ => message.blocks_of("tool_result").map(|block| block.tool_use_id.name().into()).collect(),
        };
        let role = Role::of(kind, entry);
        let is_hidden = |id: &Id| entry.host_hidden_tool_use_ids.items().any(|hidden| hidden.name() == &**id);
        Self {
            line: line.range_of(line.bytes),
            kind,
            uuid: entry.uuid.name().into(),
            parent: entry.parent_uuid.name().into(),
            is_relinked: false,
            timestamp: entry.timestamp.name().into(),
            is_sidechain: entry.is_sidechain.is_set(),
            is_teammate: entry.team_name.is_set(),
            is_meta: entry.is_meta.is_set(),
            message_id: if kind == Kind::Assistant { message.id.name().into() } else { Id::default() },
            hides_calls: kind == Kind::Assistant && tool_ids.len() == 1 && is_hidden(&tool_ids[0]),
            tool_ids,
            envelope: wants.envelopes.then(|| Envelope::of(kind, &role, entry, line)).flatten(),
            role,
        }
    }
}

impl Role {
    fn of(kind: Kind, entry: &Entry) -> Self {
        match kind {
            Kind::User if entry.message.has("tool_result") => Self::ToolResult,
            Kind::User if entry.is_compact_summary.is_true() => Self::CompactSummary,
            Kind::User => {
                let text = entry.message.texts().next().and_then(Value::text).unwrap_or_default();
                let starts = |prefix: &str| text.as_ref().starts_with(prefix.as_bytes());
                if starts("<local-command-caveat>") && entry.is_meta.is_set() {
                    Self::Caveat
                } else if starts("<command-name>") {
                    Self::Command
                } else if starts("<local-command-stdout>") || starts("<local-command-stderr>") {
                    Self::CommandOutput
                } else if starts(INTERRUPTION) {
                    Self::Interruption
                } else {
                    Self::None
                }
            }
            Kind::System if entry.subtype.is("compact_boundary") => Self::Boundary {
                metadata: entry.compact_metadata.0.into(),
                previous: entry.logical_parent_uuid.name().into(),
            },
            Kind::Attachment => match entry.attachment.get("type").name() {
                b"queued_command" => Self::Queued {
                    source_uuid: entry.attachment.get("source_uuid").name().into(),
                    delivery_id: entry.attachment.get("delivery_id").name().into(),
                },
                b"invoked_skills" | b"goal_status" => Self::Restored,
                _ => Self::None,
            },
            _ => Self::None,
        }
    }
}
