//! Finds the current branch. Entries form a tree, because rewinding starts a new branch and leaves the old one.

use foldhash::HashMap;

use crate::transcripts::entry::Kind;
use crate::transcripts::index::{Index, Node, Role};
use crate::transcripts::scan::Value;

/// The positions of the branch's entries, from its root.
pub fn of_session(index: &Index, include_compacted: bool) -> Vec<usize> {
    let mut tree = Tree::new(index);
    if include_compacted {
        tree.bridge_compactions();
    } else {
        tree.relink_compactions();
    }
    let Some(leaf) = tree.last_leaf() else { return Vec::new() };
    let mut branch = tree.path_to(leaf);
    branch.extend(tree.prompts_queued_after(leaf));
    branch
}

/// A subagent is never rewound, so its last message ends the branch.
pub fn of_subagent(index: &Index) -> Vec<usize> {
    let leaf = index.nodes.iter().rposition(|node| node.kind.is_message());
    leaf.map(|leaf| Tree::new(index).path_to(leaf)).unwrap_or_default()
}

struct Tree<'a> {
    nodes: &'a [Node],
    positions: HashMap<&'a [u8], usize>,
    parents: Vec<Option<usize>>,
    /// Whether each node is the last with its uuid.
    is_current: Vec<bool>,
}

impl<'a> Tree<'a> {
    fn new(index: &'a Index) -> Self {
        let (nodes, positions) = (&index.nodes[..], index.positions());
        let parents = index.parents(&positions, |position| nodes[position].kind == Kind::Progress);
        let mut is_current = vec![false; nodes.len()];
        positions.values().for_each(|&position| is_current[position] = true);
        Self { nodes, positions, parents, is_current }
    }

    fn position(&self, uuid: Value) -> Option<usize> {
        self.positions.get(uuid.name()).copied().filter(|_| uuid.is_string())
    }

    /// A compaction starts a new root. This joins it to what it sums up, so that each turn stays where it happened.
    fn bridge_compactions(&mut self) {
        for (position, node) in self.nodes.iter().enumerate() {
            if let Role::Boundary { previous, .. } = &node.role {
                let previous = self.positions.get(&**previous).copied();
                self.parents[position] = self.parents[position].or(previous);
            }
        }
    }

    /// A compaction keeps some recent messages without writing them again. This moves them after its summary.
    fn relink_compactions(&mut self) {
        // The reverse of `parents`, made on first need. It also lists children that have since been moved.
        let mut children: Option<Vec<Vec<usize>>> = None;
        for (position, node) in self.nodes.iter().enumerate() {
            let Role::Boundary { metadata, .. } = &node.role else { continue };
            let Some((anchor, moved, last)) =
                self.kept_by(Value(metadata)).filter(|_| self.is_current[position])
            else {
                continue;
            };
            let children = children.get_or_insert_with(|| self.children());
            let followers = anchor.map(|anchor| std::mem::take(&mut children[anchor])).unwrap_or_default();
            let mut link = |parents: &mut [Option<usize>], child: usize, parent: Option<usize>| {
                parents[child] = parent;
                parent.inspect(|&parent| children[parent].push(child));
            };
            let mut previous = anchor;
            for &child in &moved {
                link(&mut self.parents, child, previous);
                previous = Some(child);
            }
            for child in followers {
                if child != moved[0] && self.parents[child] == anchor {
                    link(&mut self.parents, child, Some(last));
                }
            }
        }
    }

    /// The entry that the kept ones follow, those to be chained to it, and the last of them.
    fn kept_by(&self, metadata: Value) -> Option<(Option<usize>, Vec<usize>, usize)> {
        let (list, segment) = (metadata.get("preservedMessages"), metadata.get("preservedSegment"));
        if list.is_object() {
            let kept: Vec<_> =
                list.get("uuids").items().map(|uuid| self.position(uuid)).collect::<Option<_>>()?;
            let last = *kept.last()?;
            return Some((self.position(list.get("anchorUuid")), kept, last));
        }
        let [anchor, head, tail] =
            ["anchorUuid", "headUuid", "tailUuid"].map(|key| self.position(segment.get(key)));
        Some((anchor, vec![head?], tail?))
    }

    fn children(&self) -> Vec<Vec<usize>> {
        let mut children = vec![Vec::new(); self.nodes.len()];
        for (child, parent) in self.parents.iter().enumerate() {
            if let Some(parent) = parent.filter(|_| self.is_current[child]) {
                children[parent].push(child);
            }
        }
        children
    }

    fn is_main(&self, position: usize) -> bool {
        let node = &self.nodes[position];
        self.is_current[position] && !node.is_sidechain && !node.is_teammate && node.kind != Kind::Progress
    }

    /// The last message on the branch whose end was written last.
    fn last_leaf(&self) -> Option<usize> {
        let main = || (0..self.nodes.len()).filter(|&position| self.is_main(position));
        let mut has_child = vec![false; self.nodes.len()];
        main().filter_map(|position| self.parents[position]).for_each(|parent| has_child[parent] = true);
        let mut seen = vec![false; self.nodes.len()];
        main().rev().filter(|&position| !has_child[position]).find_map(|end| {
            self.ancestry(end, &mut seen).find(|&position| self.nodes[position].kind.is_message())
        })
    }

    /// `start` and its ancestors, up to one that was `seen` before, so that a cycle ends.
    fn ancestry(&self, start: usize, seen: &mut [bool]) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(start), |&position| self.parents[position])
            .take_while(|&position| !std::mem::replace(&mut seen[position], true))
    }

    fn path_to(&self, leaf: usize) -> Vec<usize> {
        let mut path = Vec::from_iter(self.ancestry(leaf, &mut vec![false; self.nodes.len()]));
        path.reverse();
        path
    }

    fn prompts_queued_after(&self, leaf: usize) -> Vec<usize> {
        let mut follows = vec![false; self.nodes.len()];
        follows[leaf] = true;
        let is_queued = |&position: &usize| {
            let node = &self.nodes[position];
            let has_following_parent = self.parents[position].is_some_and(|parent| follows[parent]);
            follows[position] = has_following_parent && self.is_main(position) && !node.kind.is_message();
            follows[position] && matches!(node.role, Role::Queued { .. })
        };
        (leaf + 1..self.nodes.len()).filter(is_queued).collect()
    }
}
