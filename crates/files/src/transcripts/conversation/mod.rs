//! A transcript as the list of messages that a person would scroll through.

mod branch;
pub(super) mod envelope;
mod responses;
mod tool_result;

use std::sync::Arc;

use foldhash::HashSet;
use types::sessions::{GetSessionMessagesOptions, SessionPage};

use self::envelope::Envelope;
use super::entry::Kind;
use super::index::{Index, Node, Role, Wants};
use super::scan::Value;
use super::write::{self, Object};
use super::{Error, Transcript, page};

/// JavaScript builds this much in about a millisecond.
const PART_BYTES: u64 = 512 * 1024;
/// What the fields around a message weigh.
const ENVELOPE_BYTES: u64 = 256;

#[derive(Clone, Copy, PartialEq)]
enum Thread {
    Main { include_system: bool },
    Subagent,
}

/// A run of messages that can be written apart from the others, on any thread. Their content is read only then.
pub struct Part {
    transcript: Arc<Transcript>,
    /// `parent_tool_use_id` and `parent_agent_id`, as an object.
    lineage: Vec<u8>,
    messages: Vec<Shown>,
}

struct Shown {
    node: Node,
    envelope: Envelope,
    completes_command: bool,
}

pub fn of_session(transcript: Transcript, options: &GetSessionMessagesOptions) -> Result<Vec<Part>, Error> {
    let index = Index::read(&transcript, Wants { envelopes: true, notes: &["queue-operation"] })?;
    let branch = branch::of_session(&index, options.include_compacted == Some(true));
    let thread = Thread::Main { include_system: options.include_system_messages == Some(true) };
    Ok(divide(select(index, branch, thread, &options.page), transcript, &lineage(Value::default())))
}

/// `metadata` is the subagent's meta file. A session store holds it among the entries instead.
pub fn of_subagent(transcript: Transcript, metadata: &[u8], page: &SessionPage) -> Result<Vec<Part>, Error> {
    let notes = &["queue-operation", "agent_metadata"];
    let index = Index::read(&transcript, Wants { envelopes: true, notes })?;
    let branch = branch::of_subagent(&index);
    let metadata = Value::parse_object(metadata).or(index.notes("agent_metadata").next_back());
    let lineage = lineage(metadata.unwrap_or_default());
    Ok(divide(select(index, branch, Thread::Subagent, page), transcript, &lineage))
}

fn divide(page: Vec<Shown>, transcript: Transcript, lineage: &[u8]) -> Vec<Part> {
    let (transcript, mut parts, mut bytes) = (Arc::new(transcript), Vec::new(), PART_BYTES);
    for shown in page {
        if bytes >= PART_BYTES {
            parts.push(Part {
                transcript: transcript.clone(),
                lineage: lineage.into(),
                messages: Vec::new(),
            });
            bytes = 0;
        }
        bytes += ENVELOPE_BYTES + shown.envelope.body.end - shown.envelope.body.start;
        parts.last_mut().expect("the first message starts a part").messages.push(shown);
    }
    parts
}

impl Part {
    /// Hands each `SessionMessage` to `sink`, which says whether it was valid JSON.
    pub fn write(&self, mut sink: impl FnMut(&[u8]) -> bool) -> Result<(), Error> {
        let mut json = Vec::new();
        for shown in &self.messages {
            json.clear();
            self.write_message(&mut json, shown)?;
            if !sink(&json) {
                return Err(Error::Rewritten);
            }
        }
        Ok(())
    }

    fn write_message(&self, out: &mut Vec<u8>, shown: &Shown) -> Result<(), Error> {
        let Shown { node, envelope, completes_command } = shown;
        let mut message = Object::new(out);
        let kind = match node.kind {
            Kind::Assistant => "assistant",
            Kind::System => "system",
            _ => "user",
        };
        message
            .name("type", kind)
            .name("uuid", shown_uuid(node))
            .value("session_id", Value(&envelope.session_id));
        if node.kind == Kind::Attachment {
            let mut prompt = Object::new(message.key("message"));
            self.transcript.append_to(prompt.name("role", "user").key("content"), envelope.body.clone())?;
        } else if envelope.body.is_empty() {
            message.value("message", Value::NULL);
        } else {
            self.transcript.append_to(message.key("message"), envelope.body.clone())?;
        }
        message
            .spread(&self.lineage)
            .spread(&envelope.marks)
            .flag("isCompletedLocalCommand", *completes_command);
        if !node.timestamp.is_empty() {
            message.name("timestamp", &node.timestamp);
        }
        Ok(())
    }
}

fn lineage(metadata: Value) -> Vec<u8> {
    let id = |key| Some(metadata.get(key)).filter(|id| id.is_string()).unwrap_or(Value::NULL);
    write::object(|ids| {
        ids.value("parent_tool_use_id", id("toolUseId")).value("parent_agent_id", id("parentAgentId"));
    })
}

fn shown_uuid(node: &Node) -> &[u8] {
    match &node.role {
        Role::Queued { source_uuid, .. } if !source_uuid.is_empty() => source_uuid,
        _ => &node.uuid,
    }
}

fn select(index: Index, branch: Vec<usize>, thread: Thread, page: &SessionPage) -> Vec<Shown> {
    let branch = responses::complete(&index, &branch);
    let nodes = Vec::from_iter(branch.iter().map(|&position| &index.nodes[position]));
    let completed = completed_commands(&nodes);
    let delivered = delivered_prompts(&index, &nodes, &completed);
    let hidden: HashSet<_> =
        nodes.iter().filter(|node| node.hides_calls).flat_map(|node| &node.tool_ids).collect();
    let mut shown = Vec::from_iter((0..nodes.len()).filter(|&at| {
        let node = nodes[at];
        let is_hidden = !node.tool_ids.is_empty() && node.tool_ids.iter().all(|id| hidden.contains(id));
        (node.kind != Kind::Attachment || delivered[at]) && !is_hidden && is_visible(node, thread)
    }));
    shown = shown[page::of_messages(page, shown.len())].into();

    let mut nodes = Vec::from_iter(index.nodes.into_iter().map(Some));
    let take = |at: usize| {
        let mut node = nodes[branch[at]].take()?;
        Some(Shown { envelope: node.envelope.take()?, node, completes_command: completed[at] })
    };
    shown.into_iter().filter_map(take).collect()
}

fn is_visible(node: &Node, thread: Thread) -> bool {
    let Some(envelope) = node.envelope.as_ref().filter(|_| !node.is_teammate) else { return false };
    match thread {
        Thread::Main { include_system } => {
            !node.is_sidechain && !envelope.is_internal && (include_system || node.kind != Kind::System)
        }
        Thread::Subagent => node.kind != Kind::System,
    }
}

/// Which queued prompts reached the model during their turn. One that did not is saved again as a user entry.
fn delivered_prompts(index: &Index, branch: &[&Node], completed: &[bool]) -> Vec<bool> {
    let absorbed = index.notes("queue-operation").filter(|note| note.get("reason").is("absorbed_mid_turn"));
    let absorbed: HashSet<_> =
        absorbed.map(|note| note.get("deliveryId").name()).filter(|id| !id.is_empty()).collect();
    let mut delivered = vec![false; branch.len()];
    // Unknown after the last message, where a prompt is still waiting and is shown.
    let mut turn_goes_on = None;
    for (at, node) in branch.iter().enumerate().rev() {
        match (&node.role, node.kind) {
            (Role::Queued { delivery_id, .. }, _) => {
                delivered[at] = turn_goes_on.unwrap_or(true) || absorbed.contains(&**delivery_id);
            }
            (Role::ToolResult | Role::Interruption, _) | (_, Kind::Assistant) => turn_goes_on = Some(true),
            (_, Kind::User) if node.is_meta || completed[at] => _ = turn_goes_on.get_or_insert(false),
            (_, Kind::User) => turn_goes_on = Some(false),
            _ => {}
        }
    }
    if delivered.contains(&true) {
        let messages = branch.iter().filter(|node| node.kind != Kind::Attachment);
        let mut uuids: HashSet<_> = messages.map(|node| &*node.uuid).collect();
        for (node, delivered) in branch.iter().zip(&mut delivered) {
            *delivered = *delivered && uuids.insert(shown_uuid(node));
        }
    }
    delivered
}

/// Which entries are a local slash command or its output, and so await no reply.
fn completed_commands(branch: &[&Node]) -> Vec<bool> {
    let mut awaited = Role::None;
    let is_completed = |node: &&Node| {
        if !node.kind.is_message() {
            return false;
        }
        let completes = awaited != Role::None && node.role == awaited;
        awaited = match node.role {
            Role::Caveat => Role::Command,
            _ if completes => Role::CommandOutput,
            _ => Role::None,
        };
        completes
    };
    branch.iter().map(is_completed).collect()
}
