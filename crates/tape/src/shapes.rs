//! What a writer learns from the objects it sees: which keys follow which, and which strings repeat.
//!
//! Keys form a tree, in which the path to a node spells the keys of an object so far. The objects under a key
//! have a tree of their own, so the `type` of a message and the `type` of its event are predicted apart.

use std::ops::Range;

use foldhash::HashMap;

use super::format::LITERAL_SLOTS;
use super::syntax::starts_with;

/// Once the tree has this many nodes it learns no more, and it starts afresh with the next batch.
pub const MAX_NODES: usize = 8192;
/// An object with more keys, or with a longer one, is a dictionary rather than a record, and gets no shape.
pub const MAX_KEYS: usize = 64;
pub const MAX_KEY_BYTES: usize = 128;
pub const MAX_KEPT_BYTES: usize = 128;
/// Where this many different keys have come, they are data, such as ids. From then on only one new key in
/// `SAMPLE` is learnt there: enough to find any that recurs, without filling the tree with the others.
const MAX_BRANCHES: u32 = 64;
pub const SAMPLE: u32 = 16;

pub type NodeId = u16;
/// Stands for the keys that are not in the tree. It learns nothing.
pub const UNKNOWN: NodeId = 0;
/// The root for top-level objects.
pub const MESSAGES: NodeId = 1;
/// The root for objects under a key that has not recurred.
pub const STRAYS: NodeId = 2;

#[derive(Default)]
struct Node {
    /// As written, with its quotes.
    key: Box<[u8]>,
    /// The node that followed last time.
    next: NodeId,
    /// The root for objects under this key.
    nested: NodeId,
    /// How many unknown keys have followed.
    misses: u32,
    recurred: bool,
    shape: Shape,
    /// As written, with its quotes: the string that the reader holds in `slot`. Empty if there is none.
    kept: Vec<u8>,
    slot: Option<u16>,
    /// The fingerprint of the last string under this key that was not the kept one.
    last_string: u64,
}

/// The state of the objects that end at a node.
#[derive(Default, Clone, Copy)]
enum Shape {
    #[default]
    Unseen,
    SeenOnce,
    Defined(u16),
}

pub struct Shapes {
    nodes: Vec<Node>,
    /// Looked up by a parent's id followed by a key.
    children: HashMap<Box<[u8]>, NodeId>,
    lookup: Vec<u8>,
    shape_count: u16,
    slot_count: u16,
    /// The JSON for [`Batch::shapes`](super::Batch::shapes), less its closing bracket.
    definitions: Vec<u8>,
}

impl Default for Shapes {
    fn default() -> Self {
        Self {
            nodes: (UNKNOWN..=STRAYS).map(|_| Node::default()).collect(),
            children: HashMap::default(),
            lookup: Vec::new(),
            shape_count: 0,
            slot_count: LITERAL_SLOTS,
            definitions: Vec::new(),
        }
    }
}

impl Shapes {
    #[inline(always)]
    fn node(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[usize::from(id)]
    }

    fn is_full(&self) -> bool {
        self.nodes.len() >= MAX_NODES
    }

    fn add(&mut self, key: &[u8]) -> NodeId {
        self.nodes.push(Node { key: key.into(), ..Node::default() });
        (self.nodes.len() - 1) as NodeId
    }

    /// The node that last followed `parent`, and its key's length, if `text` begins with that key.
    #[inline(always)]
    pub fn predict(&mut self, parent: NodeId, text: &[u8]) -> Option<(NodeId, usize)> {
        let id = self.node(parent).next;
        let node = self.node(id);
        if id == UNKNOWN || !starts_with(text, &node.key) {
            return None;
        }
        node.recurred = true;
        Some((id, node.key.len()))
    }

    /// Finds or adds the node for `key` after `parent`.
    pub fn follow(&mut self, parent: NodeId, key: &[u8]) -> NodeId {
        if parent == UNKNOWN || key.len() > MAX_KEY_BYTES {
            return UNKNOWN;
        }
        self.lookup.clear();
        self.lookup.extend_from_slice(&parent.to_ne_bytes());
        self.lookup.extend_from_slice(key);
        let id = match self.children.get(&*self.lookup) {
            Some(&id) => {
                self.node(id).recurred = true;
                id
            }
            None => {
                let misses = &mut self.node(parent).misses;
                *misses = misses.wrapping_add(1);
                if *misses > MAX_BRANCHES && !misses.is_multiple_of(SAMPLE) || self.is_full() {
                    return UNKNOWN;
                }
                let id = self.add(key);
                self.children.insert(self.lookup.as_slice().into(), id);
                id
            }
        };
        self.node(parent).next = id;
        id
    }

    /// The root for objects under the key `id`.
    #[inline(always)]
    pub fn nested(&mut self, id: NodeId) -> NodeId {
        if self.node(id).nested == UNKNOWN {
            if !self.node(id).recurred || self.is_full() {
                return STRAYS;
            }
            self.node(id).nested = self.add(b"");
        }
        self.node(id).nested
    }

    /// The shape of an object that ends at `id`, once it has recurred. `keys` are its keys' places in `json`.
    #[inline(always)]
    pub fn shape(&mut self, id: NodeId, json: &[u8], keys: &[Range<usize>]) -> Option<u16> {
        match self.node(id).shape {
            Shape::Defined(shape) => Some(shape),
            Shape::SeenOnce => Some(self.define(id, json, keys)),
            Shape::Unseen if id == UNKNOWN => None,
            Shape::Unseen => {
                self.node(id).shape = Shape::SeenOnce;
                None
            }
        }
    }

    #[cold]
    fn define(&mut self, id: NodeId, json: &[u8], keys: &[Range<usize>]) -> u16 {
        let shape = self.shape_count;
        self.shape_count += 1;
        self.node(id).shape = Shape::Defined(shape);
        if self.definitions.is_empty() {
            self.definitions = format!("[{shape}").into_bytes();
        }
        let keys: Vec<_> = keys.iter().map(|key| &json[key.clone()]).collect();
        self.definitions.extend([&b",["[..], &keys.join(&b','), b"]"].concat());
        shape
    }

    /// The slot and length of the string kept for the key `id`, if `text` begins with that string.
    #[inline(always)]
    pub fn kept(&mut self, id: NodeId, text: &[u8]) -> Option<(u16, usize)> {
        let node = self.node(id);
        if node.kept.is_empty() || !starts_with(text, &node.kept) {
            return None;
        }
        node.last_string = 0;
        Some((node.slot?, node.kept.len()))
    }

    /// Notes a string under the key `id`. If it seems to repeat the last, returns the slot to keep it in.
    #[inline(always)]
    pub fn keep_if_repeated(&mut self, id: NodeId, string: &[u8]) -> Option<u16> {
        if string.len() > MAX_KEPT_BYTES || id == UNKNOWN {
            return None;
        }
        let node = &mut self.nodes[usize::from(id)];
        let print = fingerprint(string);
        if std::mem::replace(&mut node.last_string, print) != print {
            return None;
        }
        string.clone_into(&mut node.kept);
        Some(*node.slot.get_or_insert_with(|| {
            self.slot_count += 1;
            self.slot_count - 1
        }))
    }

    /// For when the reader will not see the string that was kept for the key `id`.
    pub fn forget_kept(&mut self, id: NodeId) {
        self.node(id).kept.clear();
    }

    /// Returns the shapes defined during the batch.
    pub fn end_batch(&mut self) -> Option<String> {
        let definitions = std::mem::take(&mut self.definitions);
        if self.is_full() {
            *self = Self::default();
        }
        (!definitions.is_empty()).then(|| format!("{}]", String::from_utf8_lossy(&definitions)))
    }
}

/// Cheap rather than sure: a collision only keeps a string that was not worth keeping.
#[inline(always)]
fn fingerprint(string: &[u8]) -> u64 {
    match (string.first_chunk(), string.last_chunk()) {
        (Some(&first), Some(&last)) => u64::from_le_bytes(first).rotate_left(7) ^ u64::from_le_bytes(last),
        _ => string.iter().fold(0, |print, &byte| print << 8 | u64::from(byte)),
    }
}
