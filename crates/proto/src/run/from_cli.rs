//! The lines that the CLI prints.

use std::time::Instant;

use super::fields::Fields;
use super::{Event, Failure, Output, Purpose, Route, Run};

const THINKING_TOKENS: &[u8] = br#"{"type":"system","subtype":"thinking_tokens","#;

/// The `type` of a line that did not pass through the decoder, if the line is a JSON object.
pub fn type_of(line: &[u8]) -> Option<String> {
    let line = String::from_utf8_lossy(line);
    let fields = Fields::of(&line);
    fields.iter().next().map(|_| fields.text("type").unwrap_or_default())
}

impl Run {
    /// Takes a line that is a JSON object, and the value of its `type`.
    #[inline]
    pub fn handle_line(&mut self, kind: &[u8], line: &[u8], now: Instant) -> Route {
        if !std::mem::replace(&mut self.has_spoken, true) {
            self.quiet_since = now;
        }
        let route = match kind {
            // A stopped run still saves its transcript.
            b"transcript_mirror" => Route::Mirror,
            _ if !self.is_live() => Route::Ignore,
            // One comes with each token of thinking, and none changes the state of the run.
            b"system" if line.starts_with(THINKING_TOKENS) => self.plain_message(now),
            b"control_request"
            | b"control_response"
            | b"control_cancel_request"
            | b"keep_alive"
            | b"result"
            | b"system"
            | b"command_lifecycle" => self.handle_frame(kind, &String::from_utf8_lossy(line), now),
            b"assistant" => {
                self.turns.assistant_seen(line);
                self.plain_message(now)
            }
            _ => self.plain_message(now),
        };
        self.flow.admit(route, line.len())
    }

    #[inline]
    fn plain_message(&mut self, now: Instant) -> Route {
        self.quiet_since = now;
        self.error_result = None;
        Route::Message
    }

    fn handle_frame(&mut self, kind: &[u8], line: &str, now: Instant) -> Route {
        let frame = Fields::of(line);
        // A heartbeat shows that the CLI is there, not that it is getting anywhere.
        if kind == b"keep_alive" {
            self.startup.keep_alive_seen(&frame);
            return Route::Ignore;
        }
        self.quiet_since = now;
        let had_begun = self.turns.has_begun();
        let route = match kind {
            b"control_request" => self.accept_call(&frame),
            b"control_response" => self.accept_answer(line, &frame.object("response"), now),
            b"control_cancel_request" => {
                self.cancel_call(frame.text("request_id").unwrap_or_default());
                Route::Ignore
            }
            b"result" => {
                self.turns.result_seen(&frame, now);
                self.error_result =
                    frame.is_true("is_error").then(|| Box::new(Failure::error_result(&frame)));
                Route::Result
            }
            b"command_lifecycle" => {
                self.turns.lifecycle_seen(&frame);
                Route::Message
            }
            _ => self.accept_system(&frame, now),
        };
        if !had_begun && self.turns.has_begun() && self.startup.purpose != Purpose::Query {
            self.emit(Event::PromptTaken);
        }
        self.advance(now);
        route
    }

    fn accept_system(&mut self, message: &Fields, now: Instant) -> Route {
        let subtype = message.text("subtype").unwrap_or_default();
        self.turns.system_seen(&subtype, message, now);
        self.startup.system_seen(&subtype, now);
        if !matches!(subtype.as_str(), "session_state_changed" | "post_turn_summary" | "task_summary") {
            self.error_result = None;
        }
        match subtype.as_str() {
            "session_state_changed" if message.is_true("sdk_host_only") => Route::Ignore,
            "init" => Route::Init,
            "commands_changed" => Route::Commands,
            _ => Route::Message,
        }
    }

    fn accept_answer(&mut self, line: &str, answer: &Fields, now: Instant) -> Route {
        let id = answer.text("request_id").unwrap_or_default();
        if self.gate_takes(&id, line, answer, now) {
            return Route::Ignore;
        }
        let Some(id) = id.parse().ok().filter(|id| self.requests.remove(id)) else { return Route::Ignore };
        if let Some(refusal) = Failure::refusal_in(answer) {
            self.emit(Event::Rejected { id, failure: Some(refusal) });
            return Route::Ignore;
        }
        self.resume_calls(answer);
        Route::Answer
    }

    /// In its answer to `initialize`, the CLI lists the questions that it still has open.
    pub(super) fn resume_calls(&mut self, answer: &Fields) {
        for list in ["pending_permission_requests", "pending_user_dialog_requests"] {
            for frame in answer.list(list) {
                if self.accept_call(&Fields::of(frame.get())) == Route::Call {
                    self.outputs.push_back(Output::Deliver(Route::Call, frame.get().into()));
                }
            }
        }
    }
}
