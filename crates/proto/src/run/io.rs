//! What goes into the state machine, and what comes out.

use serde::Serialize;

use super::failure::{ExitStatus, Failure};

/// What the app asks for. Strings named `json` are single lines from `JSON.stringify`.
#[derive(Debug)]
pub enum Order {
    /// Sends `initialize`, with these fields about in-process MCP servers. Nothing is written before the first.
    Initialize {
        id: u32,
        json: String,
    },
    Request {
        id: u32,
        json: String,
    },
    /// A whole prompt, as a JSON string.
    Prompt {
        json: String,
    },
    /// One message of a streamed prompt. [`Event::Accepted`] follows once it is written.
    Stream {
        json: String,
    },
    EndStream,
    Reply {
        request_id: String,
        reply: Reply,
    },
    /// An in-process MCP server was added after the launch.
    ExpectCalls,
    /// Ends the query now, with no error.
    Stop,
}

/// What one of the app's callbacks came to.
#[derive(Debug)]
pub enum Reply {
    Success {
        json: Option<String>,
    },
    Error {
        error: String,
        /// What has a JSON form, of an answer that as a whole has none.
        salvage: Option<String>,
    },
    /// The app answers by other means, or never.
    Silence,
}

/// What JavaScript does with a value. `js/query/events.ts` has the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Ignore = 0,
    Message = 1,
    /// A message that ends a turn.
    Result = 2,
    /// A message that replaces the list of slash commands.
    Commands = 3,
    Mirror = 4,
    /// The successful answer to one of the app's requests.
    Answer = 5,
    /// A request for one of the app's callbacks.
    Call = 6,
    Event = 7,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event {
    /// With no failure, the query closed before the answer came.
    Rejected {
        id: u32,
        failure: Option<Failure>,
    },
    Cancelled {
        request_id: String,
    },
    /// Every streamed message so far is written.
    Accepted,
    InputClosed,
    Warning {
        code: &'static str,
        message: String,
    },
    /// The last word of a query.
    Ended {
        exit: ExitStatus,
        failure: Option<Failure>,
    },
}

#[derive(Debug, PartialEq)]
pub enum Output {
    /// A line for stdin, newline included.
    Write(String),
    /// Forget the lines that are not yet written.
    DiscardInput,
    /// Close stdin once all is written.
    CloseInput,
    Terminate,
    Kill,
    /// A request that came inside another frame, to go by [`Route::Call`].
    Call(String),
    Event(Event),
}
