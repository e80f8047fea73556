//! Puts back what parallel tool calls leave off a branch.
//!
//! Each block of a response is an entry, and each result is the child of its own call. The next response follows
//! just one of the results, so a walk from the leaf misses the others, and any calls after that result's.

use foldhash::{HashMap, HashSet};

use crate::transcripts::entry::Kind;
use crate::transcripts::index::{Index, Role};

#[derive(Default)]
struct Missing {
    blocks: Vec<usize>,
    results: Vec<usize>,
}

pub fn complete(index: &Index, branch: &[usize]) -> Vec<usize> {
    let nodes = &index.nodes;
    // A response is known by its last block on the branch, which is where its missing entries go.
    let mut responses: HashMap<&[u8], usize> = HashMap::default();
    let mut answered = HashSet::default();
    for &position in branch {
        let node = &nodes[position];
        if !node.message_id.is_empty() {
            responses.insert(&node.message_id, position);
        } else if node.role == Role::ToolResult {
            answered.extend(&node.tool_ids);
        }
    }

    let mut listed: HashSet<&[u8]> = branch.iter().map(|&position| &*nodes[position].uuid).collect();
    let mut missing: HashMap<usize, Missing> = HashMap::default();
    let (mut blocks, mut calls) = (HashMap::default(), HashMap::default());
    for (position, node) in nodes.iter().enumerate().rev().filter(|(_, node)| node.kind == Kind::Assistant) {
        let Some(&response) = responses.get(&*node.message_id) else { continue };
        blocks.insert(&node.uuid, response);
        calls.extend(node.tool_ids.iter().map(|id| (id, response)));
        if listed.insert(&node.uuid) {
            missing.entry(response).or_default().blocks.push(position);
        }
    }

    // A result may also hang from an entry after its call. It counts if the call has no other.
    let results = || nodes.iter().enumerate().rev().filter(|(_, node)| node.role == Role::ToolResult);
    for is_second_pass in [false, true] {
        for (position, node) in results().filter(|(_, node)| !node.parent.is_empty()) {
            let response = match is_second_pass {
                false => blocks.get(&node.parent),
                true => node.tool_ids.iter().filter(|id| !answered.contains(id)).find_map(|id| calls.get(id)),
            };
            if let Some(&response) = response.filter(|_| listed.insert(&node.uuid)) {
                answered.extend(&node.tool_ids);
                missing.entry(response).or_default().results.push(position);
            }
        }
    }

    let mut completed = Vec::with_capacity(listed.len());
    for position in branch {
        completed.push(*position);
        for mut group in missing.remove(position).into_iter().flat_map(|found| [found.blocks, found.results])
        {
            group.sort_by_key(|&position| (&nodes[position].timestamp, position));
            completed.extend(group);
        }
    }
    completed
}
