//! The lines on their way to the CLI.

use std::collections::VecDeque;
use std::io;

use bytes::Bytes;
use tokio::io::AsyncWriteExt;

use super::connection::Writer;

/// A CLI that keeps asking and reads no answers would otherwise fill the host's memory.
const MAX_WAITING_BYTES: usize = 256 << 20;

pub struct Stdin {
    pipe: Option<Writer>,
    lines: VecDeque<Bytes>,
    waiting_bytes: usize,
    /// Whether the first line is partly written.
    in_mid_line: bool,
    closing: bool,
}

impl Stdin {
    pub fn new(pipe: Writer) -> Self {
        Self {
            pipe: Some(pipe),
            lines: VecDeque::new(),
            waiting_bytes: 0,
            in_mid_line: false,
            closing: false,
        }
    }

    pub fn has_lines(&self) -> bool {
        !self.lines.is_empty()
    }

    pub fn push(&mut self, line: String) -> io::Result<()> {
        if self.waiting_bytes > MAX_WAITING_BYTES {
            return Err(io::Error::other(format!("it has left over {} MiB unread", MAX_WAITING_BYTES >> 20)));
        }
        if self.pipe.is_some() {
            self.waiting_bytes += line.len();
            self.lines.push_back(line.into());
        }
        Ok(())
    }

    pub fn discard(&mut self) {
        self.lines.clear();
        self.waiting_bytes = 0;
        // Nothing can follow half a line.
        if self.in_mid_line || self.closing {
            self.pipe = None;
        }
    }

    pub fn close(&mut self) {
        self.closing = true;
        if self.lines.is_empty() {
            self.pipe = None;
        }
    }

    /// Writes some of the first line. Safe to cancel.
    pub async fn write(&mut self) -> io::Result<()> {
        let (Some(pipe), Some(line)) = (&mut self.pipe, self.lines.front_mut()) else { return Ok(()) };
        match pipe.write_buf(line).await {
            Ok(written) => self.waiting_bytes -= written,
            Err(error) => {
                self.pipe = None;
                self.discard();
                return Err(error);
            }
        }
        self.in_mid_line = !line.is_empty();
        if !self.in_mid_line {
            self.lines.pop_front();
        }
        if self.closing {
            self.close();
        }
        Ok(())
    }
}
