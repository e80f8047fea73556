//! A short cut for token events, most of which differ from the line before only in a string or two.
//!
//! Such a line needs no parsing. If the text around those strings is the same, so are its words on the tape.

use std::ops::Range;

use super::format::{Batch, Tag};
use super::strings::Unescaper;

/// A longer line spends its time on its strings, not on what lies between them.
const MAX_PATTERN_BYTES: usize = 1024;

/// The last line that was parsed. It holds only until a slot or a shape changes.
#[derive(Default)]
pub struct Pattern {
    /// Empty if there is no pattern.
    line: Vec<u8>,
    words: Vec<[u8; 4]>,
    gaps: Vec<Gap>,
}

/// A string of the line that came from no slot.
struct Gap {
    /// From just after its opening quote to just after its closing one.
    text: Range<usize>,
    word: usize,
}

impl Pattern {
    pub fn clear(&mut self) {
        self.line.clear();
        self.gaps.clear();
    }

    /// Notes a string of the line being parsed, and which of that line's words stands for it.
    #[inline(always)]
    pub fn add_gap(&mut self, text: Range<usize>, word: usize) {
        if text.end <= MAX_PATTERN_BYTES {
            self.gaps.push(Gap { text, word });
        }
    }

    /// Makes a pattern of the line just parsed, if all its `strings` are gaps and lie after `fixed_bytes`.
    pub fn complete(&mut self, line: &[u8], words: &[[u8; 4]], strings: usize, fixed_bytes: usize) {
        if line.len() <= MAX_PATTERN_BYTES
            && strings == self.gaps.len()
            && self.gaps.first().is_none_or(|gap| gap.text.start > fixed_bytes)
        {
            line.clone_into(&mut self.line);
            words.clone_into(&mut self.words);
        }
    }

    /// Appends `json` if it fits the pattern. If it doesn't, the batch may hold a part of it.
    #[inline(always)]
    pub fn write(&self, json: &[u8], batch: &mut Batch, unescaper: &mut Unescaper) -> bool {
        if self.line.is_empty() || json.len() > MAX_PATTERN_BYTES {
            return false;
        }
        let first_word = batch.tape.len();
        batch.tape.extend_from_slice(&self.words);
        let (mut rest, mut from) = (json, 0);
        for Gap { text, word } in &self.gaps {
            let Some(string) = rest.strip_prefix(&self.line[from..text.start]) else { return false };
            let Ok((units, end)) = unescaper.read(string, 0) else { return false };
            // A string that repeats is left to the parser, which gives it a slot.
            if string[..end] == self.line[text.clone()] {
                return false;
            }
            let index = batch.add_string(units);
            batch.replace(first_word + word, Tag::String, index);
            (rest, from) = (&string[end..], text.end);
        }
        rest == &self.line[from..]
    }
}
