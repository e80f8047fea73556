//! The lines on their way to the CLI.

use std::collections::VecDeque;
use std::io;

use bytes::Bytes;
use tokio::io::AsyncWriteExt;

use super::connection::Writer;

pub struct Stdin {
    pipe: Option<Writer>,
    lines: VecDeque<Bytes>,
    /// Whether the first line is partly written.
    in_mid_line: bool,
    closing: bool,
}

impl Stdin {
    pub fn new(pipe: Writer) -> Self {
        Self { pipe: Some(pipe), lines: VecDeque::new(), in_mid_line: false, closing: false }
    }

    pub fn has_lines(&self) -> bool {
        !self.lines.is_empty()
    }

    pub fn push(&mut self, line: String) {
        if self.pipe.is_some() {
            self.lines.push_back(line.into());
        }
    }

    pub fn discard(&mut self) {
        self.lines.clear();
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
        if let Err(error) = pipe.write_buf(line).await {
            self.lines.clear();
            self.pipe = None;
            return Err(error);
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
