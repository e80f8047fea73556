//! What goes into the state machine, and what comes out.

use serde::Serialize;
use serde_json::value::RawValue;

use super::Problem;
use super::failure::{ExitStatus, Failure};
use crate::launch::SettingsSearch;

/// What the app does. Each JSON value must fit on one line.
#[derive(Debug)]
pub enum Action {
    /// Sends `initialize`, with these fields about in-process MCP servers. Nothing is written before the first.
    Initialize {
        id: u32,
        fields: Box<RawValue>,
    },
    /// If it is `required`, all that follows waits for its answer, and a refusal fails the run.
    Request {
        id: u32,
        body: Box<RawValue>,
        required: bool,
    },
    /// A whole prompt, as a JSON string.
    Prompt(Box<RawValue>),
    /// One message of a streamed prompt. [`Event::Written`] follows.
    Message(Box<RawValue>),
    /// A user message that gets a turn to itself: the CLI would merge prompts that overlap.
    Turn {
        uuid: String,
        message: Box<RawValue>,
    },
    /// Sets variables, a JSON object, in the CLI's environment. It keeps its place among the turns.
    Environment(Box<RawValue>),
    EndStream,
    Reply {
        request_id: String,
        reply: Reply,
    },
    /// An in-process MCP server was added after the launch, so input must stay open for its calls.
    ExpectCalls,
    /// The app has read this many more bytes of messages.
    Read(usize),
    /// The session store has taken this many more bytes of the transcript.
    Saved(usize),
    /// Nobody is left to read messages. The agent finishes, and they are dropped.
    Abandon,
    /// Ends the run now, with no error.
    Stop,
}

/// What one of the app's callbacks came to.
#[derive(Debug)]
pub enum Reply {
    Answer(Option<Box<RawValue>>),
    Error(String),
    /// The app answers by other means, or never.
    Silence,
}

/// Where a line of the CLI's goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Ignore,
    Message,
    /// A message that begins a turn, and names its session.
    Init,
    /// A message that ends a turn.
    Result,
    /// A message that replaces the list of slash commands.
    Commands,
    /// Transcript entries for the session store.
    Mirror,
    /// The successful answer to one of the app's requests.
    Answer,
    /// A request for one of the app's callbacks.
    Call,
    /// No line of the CLI's, but an [`Event`].
    Event,
}

impl Route {
    /// These come first, and are the ones that the app's loop reads.
    pub const MESSAGES: [Self; 4] = [Self::Message, Self::Init, Self::Result, Self::Commands];

    #[inline]
    pub fn is_message(self) -> bool {
        matches!(self, Self::Message | Self::Init | Self::Result | Self::Commands)
    }
}

/// What the app is told, beside the CLI's own lines.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "RunEvent"))]
pub enum Event {
    /// With no failure, the request came after the input had closed.
    Rejected {
        id: u32,
        failure: Option<Failure>,
    },
    /// The CLI no longer waits for this callback.
    Cancelled {
        request_id: String,
    },
    /// Every streamed message so far is written.
    Written,
    /// It is this prompt's turn.
    TurnSent {
        uuid: String,
    },
    /// A CLI that was started ahead of its prompt has begun to work on it.
    PromptTaken,
    InputClosed,
    /// The agent waits until the app has read more than this many bytes in all.
    Paused {
        #[cfg_attr(feature = "ts", ts(type = "number"))]
        read: u64,
    },
    Warning {
        code: &'static str,
        message: String,
    },
    /// What an inspection found.
    Inspected {
        #[cfg_attr(
            feature = "ts",
            ts(type = "Array<{ path: string, reason: string, fix: string, isGuard: boolean }>")
        )]
        problems: Vec<Problem>,
    },
    /// No open request will be answered, and no callback is awaited. The CLI may need `grace_ms` to end well.
    Stopping {
        failure: Option<Failure>,
        grace_ms: u32,
    },
    /// The same holds, and the process is gone. Only messages that had been set aside can follow.
    Ended {
        exit: ExitStatus,
        failure: Option<Failure>,
    },
}

#[derive(Debug, PartialEq)]
pub enum Output {
    /// All is written that ever will be.
    CloseInput,
    Terminate,
    Kill,
    /// Asks for [`Run::handle_settings_files`](super::Run::handle_settings_files), with the files that the CLI
    /// has rejected and those that it looks for.
    ReadSettings {
        rejected: Vec<String>,
        search: SettingsSearch,
    },
    /// A line that was held back, or that came inside another.
    Deliver(Route, String),
    Event(Event),
}
