//! Reads the CLI's stderr in pieces that end between characters.

use tokio::io::AsyncReadExt;

use crate::connection::Reader;

const READ_SIZE: usize = 16 * 1024;

pub struct Stderr {
    pipe: Reader,
    bytes: Vec<u8>,
    /// How much of `bytes` the last read returned. The rest may be the start of a character.
    returned: usize,
}

impl Stderr {
    pub fn new(pipe: Reader) -> Self {
        Self { pipe, bytes: Vec::new(), returned: 0 }
    }

    /// The next bytes, or `None` at the end. Safe to cancel.
    pub async fn read(&mut self) -> Option<&[u8]> {
        self.bytes.drain(..std::mem::take(&mut self.returned));
        self.bytes.reserve(READ_SIZE);
        let unfinished = match self.pipe.read_buf(&mut self.bytes).await {
            Ok(1..) => self.bytes.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len()),
            _ if self.bytes.is_empty() => return None,
            _ => 0,
        };
        self.returned = self.bytes.len() - unfinished;
        Some(&self.bytes[..self.returned])
    }
}
