//! One run of the CLI, from its first request to its end, as a state machine with no I/O and no clock.
//!
//! `handle_*` methods take what happened and when. `poll_*` methods say what to write, what else to do,
//! and when to call [`Run::handle_timeout`].

mod calls;
mod decisions;
mod ending;
mod failure;
mod fields;
mod flow;
mod frames;
mod from_app;
mod from_cli;
mod gate;
mod input;
mod io;
mod startup;
#[cfg(test)]
mod tests;
mod turns;
mod verdict;

use std::collections::{BTreeSet, VecDeque};
use std::time::{Duration, Instant};

use serde_json::value::RawValue;
pub use settings_rules::lost::{Problem, SettingsFile};

use self::calls::Calls;
use self::ending::Phase;
pub use self::failure::{Cause, ExitStatus, Failure};
use self::flow::Flow;
pub use self::flow::MAX_UNREAD_BYTES;
pub use self::from_cli::type_of;
use self::gate::Gate;
use self::input::Input;
pub use self::input::MAX_UNWRITTEN_BYTES;
pub use self::io::{Action, Event, Output, Reply, Route};
pub use self::startup::Purpose;
use self::startup::Startup;
use self::turns::Turns;
use crate::launch::Launch;

/// How far the app has got with its prompt.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prompt {
    Open,
    /// A string, which is all there at once.
    Whole,
    StreamEnded,
}

pub struct Run {
    launch: Launch,
    startup: Startup,

    /// What the app asked for, in order. It waits here while the gate is shut.
    queue: VecDeque<Action>,
    /// Prompts that have passed the gate, and wait for the turn before theirs to end.
    waiting_turns: VecDeque<Action>,
    /// The size of both.
    queued_bytes: usize,
    gate: Gate,
    input: Input,
    /// The app's requests that have no answer yet.
    requests: BTreeSet<u32>,
    calls: Calls,
    turns: Turns,
    prompt: Prompt,
    /// The `env` that was last applied as a flag setting. The CLI replaces it whole, so ours must repeat it.
    applied_env: Option<Box<RawValue>>,
    flow: Flow,
    /// The last result, if it was an error and nothing of note came after it.
    error_result: Option<Box<Failure>>,

    phase: Phase,
    /// How long the CLI's SessionEnd hooks may take.
    exit_allowance: Duration,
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

    outputs: VecDeque<Output>,
}

impl Run {
    pub fn new(launch: Launch, purpose: Purpose, now: Instant) -> Self {
        Self {
            launch,
            startup: Startup::new(purpose, now),
            queue: VecDeque::new(),
            waiting_turns: VecDeque::new(),
            queued_bytes: 0,
            gate: Gate::Unstarted,
            input: Input::default(),
            requests: BTreeSet::new(),
            calls: Calls::default(),
            turns: Turns::default(),
            prompt: Prompt::Open,
            applied_env: None,
            flow: Flow::default(),
            error_result: None,
            phase: Phase::Live,
            exit_allowance: Duration::ZERO,
            input_error: None,
            output_cut: None,
            exit: None,
            stderr_tail: Vec::new(),
            stderr_ended: false,
            has_spoken: false,
            quiet_since: now,
            outputs: VecDeque::new(),
        }
    }

    pub fn poll_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    fn is_live(&self) -> bool {
        matches!(self.phase, Phase::Live)
    }

    fn emit(&mut self, event: Event) {
        self.outputs.push_back(Output::Event(event));
    }

    fn warn(&mut self, code: &'static str, message: String) {
        self.emit(Event::Warning { code, message });
    }
}
