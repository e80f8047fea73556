//! Parses JSON objects onto a tape.

use std::ops::Range;

use super::format::{Batch, Extent, Tag, Units};
use super::pattern::Pattern;
use super::shapes::{MAX_KEYS, MESSAGES, NodeId, Shapes, UNKNOWN};
use super::strings::Unescaper;
use super::syntax::{Parsed, Rejected, expect, peek, skip_number, skip_space, skip_string, skip_value};

/// The writer and the reader recurse this far. What lies deeper is checked here and left to `JSON.parse`.
pub const MAX_RECURSION: usize = 64;
/// A message of more words is left to `JSON.parse` too. A tape can outgrow its line, and must fit in a string.
pub const MAX_WORDS: usize = 1 << 22;
/// A string this long is made once, if the next such string of its message is the same. The CLI prints an
/// image or a file both for the model and for the app.
const MIN_SHARED_BYTES: usize = 1024;

#[derive(Default)]
pub struct TapeWriter {
    batch: Batch,
    shapes: Shapes,
    unescaper: Unescaper,
    pattern: Pattern,
    /// Where the keys of the open objects are in the input.
    keys: Vec<Range<usize>>,
    kind: Range<usize>,
    /// Where the last long string of this message is in the input, and its index in the batch.
    long_string: Option<(Range<usize>, usize)>,
    last_push: Undo,
}

/// What it takes to remove a value from the end of the batch. The shapes it taught stay, and do no harm.
#[derive(Default)]
struct Undo {
    extent: Extent,
    kept: Vec<NodeId>,
}

impl TapeWriter {
    /// For values that the reader will keep, unlike the messages of a stream.
    pub fn lasting() -> Self {
        Self { batch: Batch { is_lasting: true, ..Batch::default() }, ..Self::default() }
    }

    /// Appends one object. Anything else leaves the batch as it was.
    ///
    /// Returns its `type` as written between the quotes, which is empty if that is missing or not a string.
    pub fn push<'a>(&mut self, json: &'a [u8]) -> Result<&'a [u8], Rejected> {
        self.mark();
        if !self.pattern.write(json, &mut self.batch, &mut self.unescaper) {
            self.pop();
            self.parse(json).inspect_err(|_| self.pop())?;
        }
        Ok(&json[self.kind.clone()])
    }

    /// Takes back what the last `push` appended, if that is still in the open batch.
    pub fn pop(&mut self) {
        self.batch.truncate(self.last_push.extent);
        for node in self.last_push.kept.drain(..) {
            self.shapes.forget_kept(node);
        }
    }

    /// Closes the batch. Later ones build on it, so it must reach the reader even if it holds no value.
    pub fn finish(&mut self) -> Batch {
        let batch = self.batch.take();
        self.mark();
        self.pattern.clear();
        self.unescaper.release_excess();
        self.keys.shrink_to(MAX_KEYS * MAX_RECURSION);
        Batch { shapes: self.shapes.end_batch(), ..batch }
    }

    fn mark(&mut self) {
        self.last_push.extent = self.batch.extent();
        self.last_push.kept.clear();
    }

    fn parse(&mut self, json: &[u8]) -> Parsed<()> {
        self.keys.clear();
        self.pattern.clear();
        (self.kind, self.long_string) = (0..0, None);
        self.message(json)?;
        if self.batch.tape.len() - self.last_push.extent.tape > MAX_WORDS {
            self.pop();
            self.put_json(json);
            return Ok(());
        }
        let Undo { extent, kept } = &self.last_push;
        if kept.is_empty() {
            let strings = self.batch.strings.len() - extent.strings;
            // The lines that fit the pattern must have this kind, in this place.
            self.pattern.complete(json, &self.batch.tape[extent.tape..], strings, self.kind.end);
        }
        Ok(())
    }

    fn message(&mut self, json: &[u8]) -> Parsed<()> {
        let start = skip_space(json, 0);
        let (end, outcome) = match peek(json, start) {
            b'{' => (self.object(json, start, MESSAGES, 1)?, Ok(())),
            b'[' => (skip_value(json, start, 0)?, Err(Rejected::Array)),
            _ => (skip_value(json, start, 0)?, Err(Rejected::Scalar)),
        };
        if skip_space(json, end) == json.len() { outcome } else { Err(Rejected::NotJson) }
    }

    /// Writes the value at `at`, which lies under the key `node` and inside `depth` containers.
    #[inline(always)]
    fn value(&mut self, json: &[u8], at: usize, node: NodeId, depth: usize) -> Parsed {
        match peek(json, at) {
            b'"' => self.string(json, at, node),
            b'{' | b'[' if depth >= MAX_RECURSION => self.deep_value(json, at, depth),
            b'{' => {
                let root = self.shapes.nested(node);
                self.object(json, at, root, depth + 1)
            }
            b'[' => self.array(json, at, node, depth + 1),
            b'n' => self.literal(json, at, b"null", 0),
            b'f' => self.literal(json, at, b"false", 1),
            b't' => self.literal(json, at, b"true", 2),
            _ => {
                let end = skip_number(json, at)?;
                self.batch.put_number(&json[at..end]);
                Ok(end)
            }
        }
    }

    #[inline(always)]
    fn literal(&mut self, json: &[u8], at: usize, text: &[u8], slot: usize) -> Parsed {
        self.batch.put(Tag::Slot, slot);
        expect(json, at, text)
    }

    #[inline(always)]
    fn string(&mut self, json: &[u8], at: usize, node: NodeId) -> Parsed {
        if let Some((slot, len)) = self.shapes.kept(node, &json[at..]) {
            self.batch.put(Tag::Slot, slot.into());
            return Ok(at + len);
        }
        if let Some((text, index)) = self.long_string.clone()
            && json[at..].starts_with(&json[text.clone()])
        {
            self.batch.put(Tag::String, index);
            return Ok(at + text.len());
        }
        let (units, end) = self.unescaper.read(json, at + 1)?;
        if end - at >= MIN_SHARED_BYTES {
            self.long_string = Some((at..end, self.batch.strings.len()));
        }
        if let Some(slot) = self.shapes.keep_if_repeated(node, &json[at..end]) {
            self.batch.put(Tag::Keep, slot.into());
            self.last_push.kept.push(node);
        }
        self.pattern.add_gap(at + 1..end, self.batch.tape.len() - self.last_push.extent.tape);
        self.batch.put_string(units);
        Ok(end)
    }

    #[cold]
    fn deep_value(&mut self, json: &[u8], at: usize, depth: usize) -> Parsed {
        let end = skip_value(json, at, depth)?;
        self.put_json(&json[at..end]);
        Ok(end)
    }

    #[cold]
    fn put_json(&mut self, json: &[u8]) {
        let units: Vec<_> = String::from_utf8_lossy(json).encode_utf16().collect();
        self.batch.put(Tag::Json, 0);
        self.batch.put_string(Units::Utf16(&units));
    }

    fn array(&mut self, json: &[u8], at: usize, node: NodeId, depth: usize) -> Parsed {
        self.batch.put(Tag::Array, 0);
        let mut at = skip_space(json, at + 1);
        let mut more = peek(json, at) != b']';
        while more {
            at = self.value(json, at, node, depth)?;
            (more, at) = after_member(json, at);
        }
        self.batch.put(Tag::End, 0);
        expect(json, at, b"]")
    }

    fn object(&mut self, json: &[u8], at: usize, mut node: NodeId, depth: usize) -> Parsed {
        let header = self.batch.tape.len();
        self.batch.put(Tag::Loose, 0);
        let first_key = self.keys.len();
        let mut at = skip_space(json, at + 1);
        let mut more = peek(json, at) != b'}';
        while more {
            if self.keys.len() - first_key == MAX_KEYS {
                node = UNKNOWN;
            }
            let key_end;
            (node, key_end) = self.key(json, at, node)?;
            let is_kind = depth == 1 && &json[at..key_end] == b"\"type\"";
            self.keys.push(at..key_end);

            let start = skip_space(json, expect(json, skip_space(json, key_end), b":")?);
            let end = self.value(json, start, node, depth)?;
            if is_kind {
                self.kind = if json[start] == b'"' { start + 1..end - 1 } else { 0..0 };
            }
            (more, at) = after_member(json, end);
        }
        let end = expect(json, at, b"}")?;
        match self.shapes.shape(node, json, &self.keys[first_key..]) {
            Some(shape) => self.batch.replace(header, Tag::Shaped, shape.into()),
            None => self.loose_keys(json, first_key)?,
        }
        self.keys.truncate(first_key);
        Ok(end)
    }

    #[inline(always)]
    fn key(&mut self, json: &[u8], at: usize, parent: NodeId) -> Parsed<(NodeId, usize)> {
        if let Some((node, len)) = self.shapes.predict(parent, &json[at..]) {
            return Ok((node, at + len));
        }
        let end = skip_string(json, at)?;
        Ok((self.shapes.follow(parent, &json[at..end]), end))
    }

    #[cold]
    fn loose_keys(&mut self, json: &[u8], first_key: usize) -> Parsed<()> {
        self.batch.put(Tag::End, 0);
        for key in &self.keys[first_key..] {
            self.batch.put_key(self.unescaper.read(json, key.start + 1)?.0);
        }
        Ok(())
    }
}

/// Whether another member follows the one that ends at `at`, and where that or the closing bracket is.
#[inline(always)]
fn after_member(json: &[u8], at: usize) -> (bool, usize) {
    let at = skip_space(json, at);
    if peek(json, at) == b',' { (true, skip_space(json, at + 1)) } else { (false, at) }
}
