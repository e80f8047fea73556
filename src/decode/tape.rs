//! The format that `js/decode/tape.ts` reads.
//!
//! A tape is a run of values. Each begins with a 32-bit word in the machine's byte order: a [`Tag`] in the
//! low four bits and a signed operand above it. What follows is padded to whole words.

pub const TAG_BITS: u32 = 4;
/// A string of this many code units or more leaves the tape, so that it is copied once at most.
pub const LONG_STRING: usize = 1024;

#[derive(Clone, Copy)]
pub enum Tag {
    /// The string kept in the slot that the operand names.
    Kept = 0,
    /// An object of the shape that the operand names. Its values follow.
    Shaped = 1,
    /// As many Latin-1 code units follow as the operand says.
    Latin1 = 2,
    /// As many UTF-16LE code units follow as the operand says.
    Utf16 = 3,
    /// The operand itself.
    Integer = 4,
    /// `null`, `false` or `true`, for operand 0, 1 or 2.
    Literal = 5,
    /// A little-endian double follows.
    Float = 6,
    /// The one of the batch's own strings that the operand names.
    Own = 7,
    /// The same, but it holds JSON: a value nested too deep to read by recursion.
    Json = 8,
    /// A string follows, which is also to be kept in the slot that the operand names.
    Keep = 9,
    /// Values follow, up to an `End`.
    Array = 10,
    /// An object without a shape. Its values follow, then an `End`, then its keys.
    Loose = 11,
    End = 12,
}

/// The code units of a string.
#[derive(Clone, Copy)]
pub enum Units<'a> {
    Latin1(&'a [u8]),
    Utf16(&'a [u16]),
}

/// A string that becomes a JavaScript string of its own.
#[derive(Debug, PartialEq)]
pub enum OwnString {
    Latin1(Box<[u8]>),
    Utf16(Box<[u16]>),
}

impl OwnString {
    pub(super) fn from_utf8(text: &[u8]) -> Self {
        Self::Utf16(String::from_utf8_lossy(text).encode_utf16().collect())
    }

    pub fn byte_len(&self) -> usize {
        match self {
            Self::Latin1(units) => size_of_val(&**units),
            Self::Utf16(units) => size_of_val(&**units),
        }
    }
}

/// Values on their way to JavaScript. One reader must read all the batches of a writer, in order.
#[derive(Debug, Default, PartialEq)]
pub struct Batch {
    pub tape: Vec<u8>,
    pub strings: Vec<OwnString>,
    /// The shapes that are new in this batch, as JSON: the id of the first, then each one's array of keys.
    /// They replace every shape from that id on.
    pub shapes: Option<OwnString>,
}

#[inline(always)]
fn word(tag: Tag, operand: i32) -> [u8; 4] {
    (operand << TAG_BITS | tag as i32).to_ne_bytes()
}

impl Batch {
    #[inline(always)]
    pub(super) fn put(&mut self, tag: Tag, operand: i32) {
        self.tape.extend_from_slice(&word(tag, operand));
    }

    #[inline(always)]
    pub(super) fn replace(&mut self, offset: usize, tag: Tag, operand: i32) {
        self.tape[offset..offset + 4].copy_from_slice(&word(tag, operand));
    }

    #[inline(always)]
    pub(super) fn put_string(&mut self, units: Units) {
        match units {
            Units::Latin1(units) if units.len() < LONG_STRING => {
                self.put(Tag::Latin1, units.len() as i32);
                self.tape.extend_from_slice(units);
            }
            Units::Utf16(units) if units.len() < LONG_STRING => {
                self.put(Tag::Utf16, units.len() as i32);
                self.tape.extend(units.iter().flat_map(|unit| unit.to_le_bytes()));
            }
            Units::Latin1(units) => self.put_own(Tag::Own, OwnString::Latin1(units.into())),
            Units::Utf16(units) => self.put_own(Tag::Own, OwnString::Utf16(units.into())),
        }
        let padded = self.tape.len().next_multiple_of(4);
        self.tape.extend_from_slice(&[0; 4]);
        self.tape.truncate(padded);
    }

    pub(super) fn put_own(&mut self, tag: Tag, string: OwnString) {
        self.put(tag, self.strings.len() as i32);
        self.strings.push(string);
    }

    /// `text` is a valid JSON number.
    pub(super) fn put_number(&mut self, text: &[u8]) {
        // Eight digits always fit in an operand.
        if text.len() <= 8 && text.iter().all(u8::is_ascii_digit) {
            let value = text.iter().fold(0, |value, digit| value * 10 + i32::from(digit - b'0'));
            return self.put(Tag::Integer, value);
        }
        let value = str::from_utf8(text).ok().and_then(|text| text.parse::<f64>().ok());
        self.put(Tag::Float, 0);
        self.tape.extend_from_slice(&value.expect("Rust reads every JSON number").to_le_bytes());
    }
}
