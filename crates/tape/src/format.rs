//! The format that `js/native/tape.ts` reads.
//!
//! A tape is a run of values. Each begins with a 32-bit word: a [`Tag`] in the low four bits, and an operand
//! above it. Strings travel beside the tape.

use std::ops::Range;

pub const TAG_BITS: u32 = 4;
/// A string of this size gets an allocation of its own, which JavaScript can take over without a copy.
const LONG_STRING_BYTES: usize = 64 * 1024;
/// The same for a string that will last, which the garbage collector would otherwise copy twice more.
const LONG_LASTING_STRING_BYTES: usize = 256;
/// The most that a buffer of a new batch reserves because the last batch was large.
const MAX_RESERVED_BYTES: usize = 64 * 1024;

/// The first slots hold `null`, `false` and `true`. Kept strings take the rest.
pub const LITERAL_SLOTS: u16 = 3;

#[derive(Clone, Copy, Debug)]
pub enum Tag {
    /// The value in the slot that the operand names.
    Slot = 0,
    /// An object of the shape that the operand names. Its values follow.
    Shaped = 1,
    /// The string of the batch that the operand names.
    String = 2,
    /// The operand itself.
    Integer = 3,
    /// A little-endian double follows, in two words.
    Float = 4,
    /// A string follows, which is also to be kept in the slot that the operand names.
    Keep = 5,
    /// Values follow, up to an `End`.
    Array = 6,
    /// An object without a shape. Its values follow, then an `End`, then its keys.
    Loose = 7,
    End = 8,
    /// A string follows that holds JSON: a value too deep to read by recursion, or too large for a tape.
    Json = 9,
}

/// The code units of a string, in one of the two forms in which JavaScript engines store them.
#[derive(Clone, Copy)]
pub enum Units<'a> {
    Latin1(&'a [u8]),
    Utf16(&'a [u16]),
}

/// A string of a batch: a part of [`Batch::latin1`] or [`Batch::utf16`], unless it is long.
#[derive(Debug)]
pub enum Stored {
    Latin1(Range<usize>),
    Utf16(Range<usize>),
    /// Latin-1 that will name a property. Engines intern those, which is cheapest when they are made.
    Key(Range<usize>),
    LongLatin1(Box<[u8]>),
    LongUtf16(Box<[u16]>),
}

/// Values on their way to JavaScript. One reader must read all the batches of a writer, in order.
#[derive(Debug, Default)]
pub struct Batch {
    /// The words, in the machine's byte order.
    pub tape: Vec<[u8; 4]>,
    pub strings: Vec<Stored>,
    pub latin1: Vec<u8>,
    pub utf16: Vec<u16>,
    /// The shapes that are new in this batch, as JSON: the id of the first, then each one's array of keys.
    /// They replace every shape from that id on.
    pub shapes: Option<String>,
    /// Whether the reader is expected to keep the values.
    pub(super) is_lasting: bool,
}

/// How much a batch held at some point.
#[derive(Default, Clone, Copy)]
pub(super) struct Extent {
    pub tape: usize,
    pub strings: usize,
    latin1: usize,
    utf16: usize,
}

#[inline(always)]
fn word(tag: Tag, operand: usize) -> [u8; 4] {
    ((operand as u32) << TAG_BITS | tag as u32).to_ne_bytes()
}

fn with_room_for<T>(like: &[T]) -> Vec<T> {
    Vec::with_capacity((like.len() * 2).min(MAX_RESERVED_BYTES / size_of::<T>()))
}

impl Batch {
    /// Leaves an empty batch, with room for about as much again.
    pub(super) fn take(&mut self) -> Self {
        let next = Self {
            tape: with_room_for(&self.tape),
            strings: with_room_for(&self.strings),
            latin1: with_room_for(&self.latin1),
            is_lasting: self.is_lasting,
            ..Self::default()
        };
        std::mem::replace(self, next)
    }

    pub(super) fn extent(&self) -> Extent {
        Extent {
            tape: self.tape.len(),
            strings: self.strings.len(),
            latin1: self.latin1.len(),
            utf16: self.utf16.len(),
        }
    }

    pub(super) fn truncate(&mut self, Extent { tape, strings, latin1, utf16 }: Extent) {
        self.tape.truncate(tape);
        self.strings.truncate(strings);
        self.latin1.truncate(latin1);
        self.utf16.truncate(utf16);
    }

    #[inline(always)]
    pub(super) fn put(&mut self, tag: Tag, operand: usize) {
        self.tape.push(word(tag, operand));
    }

    #[inline(always)]
    pub(super) fn replace(&mut self, index: usize, tag: Tag, operand: usize) {
        self.tape[index] = word(tag, operand);
    }

    #[inline(always)]
    pub(super) fn put_string(&mut self, units: Units) {
        let index = self.add_string(units);
        self.put(Tag::String, index);
    }

    pub(super) fn put_key(&mut self, units: Units) {
        self.put_string(units);
        if let Some(last) = self.strings.last_mut()
            && let Stored::Latin1(range) = last
        {
            *last = Stored::Key(range.clone());
        }
    }

    /// Returns the operand that names the string.
    #[inline(always)]
    pub(super) fn add_string(&mut self, units: Units) -> usize {
        fn append<U: Copy>(buffer: &mut Vec<U>, units: &[U]) -> Range<usize> {
            buffer.extend_from_slice(units);
            buffer.len() - units.len()..buffer.len()
        }
        let long = if self.is_lasting { LONG_LASTING_STRING_BYTES } else { LONG_STRING_BYTES };
        self.strings.push(match units {
            Units::Latin1(units) if size_of_val(units) >= long => Stored::LongLatin1(units.into()),
            Units::Utf16(units) if size_of_val(units) >= long => Stored::LongUtf16(units.into()),
            Units::Latin1(units) => Stored::Latin1(append(&mut self.latin1, units)),
            Units::Utf16(units) => Stored::Utf16(append(&mut self.utf16, units)),
        });
        self.strings.len() - 1
    }

    /// `text` is a valid JSON number.
    pub(super) fn put_number(&mut self, text: &[u8]) {
        // Eight digits always fit in an operand.
        if text.len() <= 8 && text.iter().all(u8::is_ascii_digit) {
            let value = text.iter().fold(0, |value, digit| value * 10 + usize::from(digit - b'0'));
            return self.put(Tag::Integer, value);
        }
        let value = str::from_utf8(text).ok().and_then(|text| text.parse::<f64>().ok());
        self.put_float(value.expect("Rust reads every JSON number"));
    }

    /// Appends a number after the writer's values, for the reader's own use.
    pub fn push_count(&mut self, count: usize) {
        if count >> (u32::BITS - TAG_BITS) == 0 {
            self.put(Tag::Integer, count)
        } else {
            self.put_float(count as f64)
        }
    }

    fn put_float(&mut self, value: f64) {
        self.put(Tag::Float, 0);
        self.tape.extend_from_slice(value.to_le_bytes().as_chunks().0);
    }
}
