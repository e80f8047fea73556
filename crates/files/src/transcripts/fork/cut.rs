//! Where a fork with `upToMessageId` ends. That is by position in the file, except inside a compaction.

use crate::transcripts::index::{Node, Role};

pub struct Cut {
    /// From here on, only what a compaction restored is kept.
    end: usize,
    /// The boundary whose preserved messages the fork leaves out, as they come after its summary.
    pub emptied_boundary: Option<usize>,
}

impl Cut {
    pub fn whole(nodes: &[Node]) -> Self {
        Self { end: nodes.len(), emptied_boundary: None }
    }

    /// Also drops the nodes after the cut. `None` if there is no such message.
    pub fn at(nodes: &mut Vec<Node>, uuid: &[u8]) -> Option<Self> {
        let is_queued_as =
            |node: &Node| matches!(&node.role, Role::Queued { source_uuid, .. } if **source_uuid == *uuid);
        let target = nodes
            .iter()
            .position(|node| *node.uuid == *uuid)
            .or_else(|| nodes.iter().position(is_queued_as))?;
        let next_message = (target + 1..nodes.len()).find(|&position| nodes[position].kind.is_message());
        let mut cut = Self { end: target + 1, emptied_boundary: None };
        let mut len = cut.end;

        let node = &nodes[target];
        if node.role == Role::CompactSummary {
            cut.emptied_boundary = boundary_before(&nodes[..target]);
        } else if node.role == Role::CommandOutput && ends_compaction(&nodes[..target]) {
            len = next_message.unwrap_or(nodes.len());
        } else if next_message.is_some_and(|next| nodes[next].role == Role::CompactSummary)
            && let Some(boundary) = boundary_before(&nodes[..=target])
        {
            // A boundary without its summary would hide the whole conversation.
            (cut.end, len) = (boundary, boundary);
        }
        nodes.truncate(len);
        Some(cut)
    }

    pub fn keeps(&self, position: usize, node: &Node) -> bool {
        position < self.end || node.role == Role::Restored
    }
}

/// The last boundary, if no message follows it.
fn boundary_before(nodes: &[Node]) -> Option<usize> {
    let last = nodes
        .iter()
        .rposition(|node| node.kind.is_message() || matches!(node.role, Role::Boundary { .. }))?;
    (!nodes[last].kind.is_message()).then_some(last)
}

/// Whether the nodes end with a summary and the `/compact` command that asked for it.
fn ends_compaction(nodes: &[Node]) -> bool {
    let mut messages = nodes.iter().rev().filter(|node| node.kind.is_message() && !node.is_meta);
    [Role::Command, Role::CompactSummary]
        .iter()
        .all(|role| messages.next().is_some_and(|node| node.role == *role))
}
