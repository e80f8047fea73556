//! Cuts a byte stream into lines, which end at byte 0x0A and nowhere else.

/// The least room that a read is offered.
const READ_SIZE: usize = 64 * 1024;
/// A buffer larger than this is given back once long lines have stopped coming.
const RESTING_SIZE: usize = 8 * READ_SIZE;
/// Long lines come in series, and faulting in fresh memory for each costs more than parsing it.
const SHORT_LINES_BEFORE_SHRINKING: u32 = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a line is longer than the limit of {limit} bytes")]
pub struct LineTooLong {
    pub limit: usize,
}

pub struct Lines {
    bytes: Vec<u8>,
    /// Where the first line not yet returned begins.
    start: usize,
    /// No line feed lies between `start` and here, so a long line is searched only once.
    searched: usize,
    short_lines: u32,
    max_line_bytes: usize,
}

impl Lines {
    pub fn new(max_line_bytes: usize) -> Self {
        Self { bytes: Vec::new(), start: 0, searched: 0, short_lines: 0, max_line_bytes }
    }

    /// The buffer to append the next read to, with room reserved.
    pub fn buffer(&mut self) -> &mut Vec<u8> {
        if self.start > 0 {
            self.bytes.drain(..self.start);
            self.searched -= self.start;
            self.start = 0;
            if self.short_lines >= SHORT_LINES_BEFORE_SHRINKING && self.bytes.len() < READ_SIZE {
                self.bytes.shrink_to(RESTING_SIZE);
            }
        }
        let (length, capacity) = (self.bytes.len(), self.bytes.capacity());
        // Where growing means copying, as on Windows, to grow again at the limit would take twice the memory.
        if capacity - length < READ_SIZE && (length..=capacity * 2).contains(&self.max_line_bytes) {
            self.bytes.reserve_exact(self.max_line_bytes - length + READ_SIZE);
        }
        self.bytes.reserve(READ_SIZE);
        &mut self.bytes
    }

    /// The next complete line, without its line feed. A line fails as soon as it outgrows the limit.
    pub fn next_line(&mut self) -> Result<Option<&[u8]>, LineTooLong> {
        let found = memchr::memchr(b'\n', &self.bytes[self.searched..]);
        self.searched = found.map_or(self.bytes.len(), |offset| self.searched + offset);
        let line = &self.bytes[self.start..self.searched];
        if line.len() > self.max_line_bytes {
            return Err(LineTooLong { limit: self.max_line_bytes });
        }
        if found.is_none() {
            return Ok(None);
        }
        self.searched += 1;
        self.start = self.searched;
        self.short_lines = if line.len() > RESTING_SIZE { 0 } else { self.short_lines.saturating_add(1) };
        Ok(Some(line))
    }

    /// What follows the last line returned.
    pub fn unfinished(&self) -> &[u8] {
        &self.bytes[self.start..]
    }
}
