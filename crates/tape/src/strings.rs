//! Turns the body of a JSON string into the code units that JavaScript stores.

use super::format::Units;
use super::syntax::{Parsed, Rejected, escape, peek, skip_non_ascii, skip_plain};

/// Scratch space above this many units is not kept for the next string.
const MAX_SCRATCH: usize = 256 * 1024;

#[derive(Default)]
pub struct Unescaper {
    latin1: Vec<u8>,
    utf16: Vec<u16>,
}

impl Unescaper {
    /// Reads from `start`, just after an opening quote, to just after the closing one.
    #[inline(always)]
    pub fn read<'a>(&'a mut self, json: &'a [u8], start: usize) -> Parsed<(Units<'a>, usize)> {
        let at = skip_plain(json, start);
        if peek(json, at) == b'"' {
            return Ok((Units::Latin1(&json[start..at]), at + 1));
        }
        self.read_latin1(json, start, at)
    }

    pub fn release_excess(&mut self) {
        if self.latin1.capacity().max(self.utf16.capacity()) > MAX_SCRATCH {
            *self = Self::default();
        }
    }

    /// `start..at` is plain. Goes on in UTF-16 from the first character that needs it.
    fn read_latin1(&mut self, json: &[u8], mut start: usize, mut at: usize) -> Parsed<(Units<'_>, usize)> {
        self.latin1.clear();
        loop {
            self.latin1.extend_from_slice(&json[start..at]);
            let (unit, next) = match (peek(json, at), peek(json, at + 1)) {
                (b'"', _) => return Ok((Units::Latin1(&self.latin1), at + 1)),
                (b'\\', _) => escape(json, at)?,
                (lead @ 0xC2..=0xC3, trail @ 0x80..=0xBF) => (u16::from(lead << 6 | trail & 0x3F), at + 2),
                _ => return self.read_utf16(json, at),
            };
            let Ok(unit) = u8::try_from(unit) else { return self.read_utf16(json, at) };
            self.latin1.push(unit);
            start = next;
            at = skip_plain(json, start);
        }
    }

    fn read_utf16(&mut self, json: &[u8], mut at: usize) -> Parsed<(Units<'_>, usize)> {
        let units = &mut self.utf16;
        units.clear();
        units.extend(self.latin1.iter().map(|&unit| u16::from(unit)));
        loop {
            let start = match peek(json, at) {
                b'"' => return Ok((Units::Utf16(units), at + 1)),
                b'\\' => {
                    let (unit, next) = escape(json, at)?;
                    units.push(unit);
                    next
                }
                0x80.. => push_non_ascii(units, json, at),
                _ => return Err(Rejected::NotJson),
            };
            at = skip_plain(json, start);
            units.extend(json[start..at].iter().map(|&unit| u16::from(unit)));
        }
    }
}

/// Decodes up to the next ASCII byte. Each invalid sequence becomes U+FFFD, as it does in Node.
fn push_non_ascii(units: &mut Vec<u16>, json: &[u8], mut at: usize) -> usize {
    // Most alphabets take two bytes, and CJK three. With these leads, any continuation bytes are valid.
    let bits = |trail: u8| u16::from(trail & 0x3F);
    loop {
        let (unit, length) = match json[at..] {
            [lead @ (0xE1..=0xEC | 0xEE..=0xEF), second @ 0x80..=0xBF, third @ 0x80..=0xBF, ..] => {
                (u16::from(lead) << 12 | bits(second) << 6 | bits(third), 3)
            }
            [lead @ 0xC2..=0xDF, second @ 0x80..=0xBF, ..] => (bits(lead) << 6 | bits(second), 2),
            [0x80..=0xFF, ..] => break,
            _ => return at,
        };
        units.push(unit);
        at += length;
    }
    let end = skip_non_ascii(json, at);
    for chunk in json[at..end].utf8_chunks() {
        units.extend(chunk.valid().encode_utf16());
        if !chunk.invalid().is_empty() {
            units.push(char::REPLACEMENT_CHARACTER as u16);
        }
    }
    end
}
