//! The bytes on their way to the CLI's stdin.

use std::collections::VecDeque;
use std::time::Instant;

use serde_json::value::RawValue;

use super::{Event, Failure, Output, Run};

/// A CLI that reads nothing would otherwise let the app, or its own requests, fill the host's memory.
pub const MAX_UNWRITTEN_BYTES: usize = 256 << 20;

pub struct Input {
    lines: VecDeque<Vec<u8>>,
    /// How much of the first line is written.
    offset: usize,
    pub(super) bytes: usize,
    pub(super) limit: usize,
    state: State,
    /// Whether the app waits for [`Event::Written`].
    pub(super) owes_notice: bool,
}

#[derive(PartialEq)]
enum State {
    Open,
    /// It closes after the last line.
    Closing,
    Closed,
}

impl Default for Input {
    fn default() -> Self {
        let (lines, limit) = (VecDeque::new(), MAX_UNWRITTEN_BYTES);
        Self { lines, offset: 0, bytes: 0, limit, state: State::Open, owes_notice: false }
    }
}

impl Input {
    pub fn is_open(&self) -> bool {
        self.state == State::Open
    }

    /// Forgets what is not yet written. Returns whether more can follow, which it can't after half a line.
    pub fn discard(&mut self) -> bool {
        self.lines.clear();
        self.bytes = 0;
        std::mem::take(&mut self.offset) == 0
    }
}

impl Run {
    /// What to write next: one line, or the rest of one.
    pub fn poll_write(&self) -> Option<&[u8]> {
        Some(&self.input.lines.front()?[self.input.offset..])
    }

    pub fn handle_written(&mut self, bytes: usize) {
        let input = &mut self.input;
        input.offset += bytes;
        if input.lines.front().is_some_and(|line| line.len() == input.offset) {
            input.lines.pop_front();
            input.bytes -= std::mem::take(&mut input.offset);
            self.notice_if_drained();
        }
    }

    /// The exit that usually follows says more than the error, so the run goes on for now.
    pub fn handle_input_error(&mut self, error: String, now: Instant) {
        self.input.discard();
        if self.input_error.replace(error).is_none() {
            self.quiet_since = now;
        }
        if !self.input.is_open() {
            self.close_input(now);
        }
    }

    pub(super) fn write(&mut self, json: Box<RawValue>) {
        if self.input.is_open() && self.input_error.is_none() {
            let mut line = Box::<str>::from(json).into_string().into_bytes();
            line.reserve_exact(1);
            line.push(b'\n');
            self.input.bytes += line.len();
            self.input.lines.push_back(line);
        }
    }

    pub(super) fn stop_if_input_overflows(&mut self, now: Instant) {
        if self.input.bytes + self.queued_bytes > self.input.limit {
            let cause = format!("it has left over {} MiB unread", self.input.limit >> 20);
            self.stop(Some(Failure::broken_input(&cause)), now);
        }
    }

    pub(super) fn close_input(&mut self, now: Instant) {
        if self.input.is_open() {
            self.input.state = State::Closing;
            self.quiet_since = now;
        }
        self.notice_if_drained();
    }

    fn notice_if_drained(&mut self) {
        if !self.input.lines.is_empty() {
            return;
        }
        if std::mem::take(&mut self.input.owes_notice) {
            self.emit(Event::Written);
        }
        if self.input.state == State::Closing {
            self.input.state = State::Closed;
            self.outputs.push_back(Output::CloseInput);
        }
    }
}
