//! The conversation with one CLI process, as a state machine with no I/O and no clock.
//!
//! `handle_*` methods take what happened and when. [`Protocol::poll_output`] says what to do about it,
//! and [`Protocol::poll_timeout`] when to call [`Protocol::handle_timeout`].

mod calls;
mod ending;
mod failure;
mod fields;
mod from_app;
mod from_cli;
mod handshake;
mod hook_answer;
mod io;
#[cfg(test)]
mod tests;
mod turns;

use std::collections::{BTreeMap, VecDeque};
use std::time::Instant;

use self::calls::Calls;
use self::ending::Phase;
pub use self::failure::{Class, ExitStatus, Failure};
pub use self::from_cli::type_of;
use self::handshake::Handshake;
pub use self::handshake::WarmUp;
pub use self::io::{Event, Order, Output, Reply, Route};
use self::turns::Turns;
use crate::launch::{Launch, Limits};
use types::json::RawObject;

/// How far the app has got with its prompt.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prompt {
    Open,
    /// A string, which is all there at once.
    Whole,
    StreamEnded,
}

pub struct Protocol {
    initialize: RawObject,
    two_way: bool,
    verbatim_prompts: bool,
    limits: Limits,

    handshake: Handshake,
    /// Orders that wait for the handshake.
    held: VecDeque<Order>,
    /// The app's requests that have no answer yet, and whether each is an `initialize`.
    requests: BTreeMap<u32, bool>,
    calls: Calls,
    turns: Turns,
    prompt: Prompt,
    owes_acceptance: bool,
    /// The last result, if it was an error and nothing of note came after it.
    error_result: Option<Box<Failure>>,

    phase: Phase,
    input_open: bool,
    input_error: Option<String>,
    /// Set once stdout has ended: whether that was in mid-message.
    output_cut: Option<bool>,
    exit: Option<(ExitStatus, Instant)>,
    stderr_tail: Vec<u8>,
    stderr_ended: bool,

    /// Whether any JSON object has come. A banner does not show that the CLI has started.
    has_spoken: bool,
    /// The last time that either side did something, from which silence is counted.
    quiet_since: Instant,
    paused: bool,

    outputs: VecDeque<Output>,
}

impl Protocol {
    pub fn new(launch: Launch, warm_up: Option<WarmUp>, now: Instant) -> Self {
        Self {
            initialize: launch.initialize,
            two_way: launch.two_way,
            verbatim_prompts: launch.verbatim_prompts,
            limits: launch.limits,
            handshake: Handshake::new(launch.requires, warm_up, now),
            held: VecDeque::new(),
            requests: BTreeMap::new(),
            calls: Calls::new(launch.hook_events),
            turns: Turns::default(),
            prompt: Prompt::Open,
            owes_acceptance: false,
            error_result: None,
            phase: Phase::Live,
            input_open: true,
            input_error: None,
            output_cut: None,
            exit: None,
            stderr_tail: Vec::new(),
            stderr_ended: false,
            has_spoken: false,
            quiet_since: now,
            paused: false,
            outputs: VecDeque::new(),
        }
    }

    pub fn poll_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    /// Whether stdout must be read however far the consumer lags: something other than a message is due.
    pub fn must_read(&self) -> bool {
        !self.requests.is_empty() || self.exit.is_some() || !self.is_live()
    }

    fn is_live(&self) -> bool {
        matches!(self.phase, Phase::Live)
    }

    fn emit(&mut self, event: Event) {
        self.outputs.push_back(Output::Event(event));
    }

    fn write(&mut self, line: String) {
        if self.input_open {
            self.outputs.push_back(Output::Write(line + "\n"));
        }
    }

    fn close_input(&mut self, now: Instant) {
        if std::mem::take(&mut self.input_open) {
            self.quiet_since = now;
            self.outputs.push_back(Output::CloseInput);
            self.emit(Event::InputClosed);
        }
    }
}
