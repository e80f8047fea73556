//! The lines that the CLI prints.

use std::time::Instant;

use super::calls::Arrival;
use super::fields::Fields;
use super::{Event, Failure, Output, Protocol, Route};

const THINKING_TOKENS: &[u8] = br#"{"type":"system","subtype":"thinking_tokens","#;

/// The `type` of a line that did not pass through the decoder, if the line is a JSON object.
pub fn type_of(line: &[u8]) -> Option<String> {
    let line = String::from_utf8_lossy(line);
    let fields = Fields::of(&line);
    fields.iter().next().map(|_| fields.text("type").unwrap_or_default())
}

impl Protocol {
    /// Takes a line that is a JSON object, and the value of its `type`.
    #[inline]
    pub fn handle_line(&mut self, kind: &[u8], line: &[u8], now: Instant) -> Route {
        if !std::mem::replace(&mut self.has_spoken, true) {
            self.quiet_since = now;
        }
        match kind {
            // One comes with each token of thinking, and none changes the state of the run.
            b"system" if line.starts_with(THINKING_TOKENS) && self.is_live() => {}
            b"control_request"
            | b"control_response"
            | b"control_cancel_request"
            | b"keep_alive"
            | b"result"
            | b"system" => return self.handle_frame(kind, &String::from_utf8_lossy(line), now),
            // A stopped query still saves its transcript.
            b"transcript_mirror" => return Route::Mirror,
            _ if !self.is_live() => return Route::Ignore,
            b"assistant" => self.turns.assistant_seen(line),
            _ => {}
        }
        self.quiet_since = now;
        self.error_result = None;
        Route::Message
    }

    fn handle_frame(&mut self, kind: &[u8], line: &str, now: Instant) -> Route {
        if !self.is_live() {
            return Route::Ignore;
        }
        let frame = Fields::of(line);
        // A heartbeat shows that the CLI is there, not that it is getting anywhere.
        if kind == b"keep_alive" {
            self.handshake.keep_alive_seen(&frame);
            return Route::Ignore;
        }
        self.quiet_since = now;
        let route = match kind {
            b"control_request" => self.accept_call(&frame),
            b"control_response" => self.accept_answer(&frame.object("response"), now),
            b"control_cancel_request" => {
                let cancelled = frame.text("request_id").and_then(|id| self.calls.cancel(id));
                cancelled.into_iter().for_each(|event| self.emit(event));
                Route::Ignore
            }
            b"result" => {
                self.turns.result_seen(now);
                self.error_result =
                    frame.is_true("is_error").then(|| Box::new(Failure::error_result(&frame)));
                Route::Result
            }
            _ => self.accept_system(&frame, now),
        };
        self.close_input_if_due(now);
        route
    }

    fn accept_system(&mut self, message: &Fields, now: Instant) -> Route {
        let subtype = message.text("subtype").unwrap_or_default();
        self.turns.system_seen(&subtype, message, now);
        self.handshake.system_seen(&subtype, now);
        if !matches!(subtype.as_str(), "session_state_changed" | "post_turn_summary" | "task_summary") {
            self.error_result = None;
        }
        match subtype.as_str() {
            "session_state_changed" if message.is_true("sdk_host_only") => Route::Ignore,
            "commands_changed" => Route::Commands,
            _ => Route::Message,
        }
    }

    fn accept_call(&mut self, frame: &Fields) -> Route {
        let Some(request_id) = frame.text("request_id") else { return Route::Ignore };
        match self.calls.arrive(request_id, &frame.object("request")) {
            Arrival::Accepted => return Route::Call,
            Arrival::Repeated => {}
            Arrival::Refused(line) => self.write(line),
        }
        Route::Ignore
    }

    fn accept_answer(&mut self, answer: &Fields, now: Instant) -> Route {
        let id = answer.text("request_id").and_then(|id| id.parse().ok());
        let Some(id) = id.filter(|id| self.requests.contains_key(id)) else { return Route::Ignore };
        let refusal =
            (answer.text("subtype").as_deref() != Some("success")).then(|| Failure::refused_request(answer));

        if self.handshake.id == Some(id)
            && let Err(failure) = self.finish_handshake(answer, refusal.as_ref(), now)
        {
            self.stop(Some(failure), now);
            return Route::Ignore;
        }
        let is_initialize = self.requests.remove(&id) == Some(true);
        if refusal.is_some() {
            self.emit(Event::Rejected { id, failure: refusal });
            return Route::Ignore;
        }
        if is_initialize {
            self.resume_calls(answer);
        }
        Route::Answer
    }

    fn finish_handshake(
        &mut self,
        answer: &Fields,
        refusal: Option<&Failure>,
        now: Instant,
    ) -> Result<(), Failure> {
        match refusal {
            // To go on would be to run without the guards that the request carried.
            Some(refusal) if self.handshake.holds_prompt() || self.calls.has_hooks() => {
                return Err(refusal.clone());
            }
            Some(_) => {}
            None => self
                .handshake
                .check(&answer.object("response"))?
                .into_iter()
                .for_each(|event| self.emit(event)),
        }
        self.handshake.answered = true;
        self.release_held(now);
        Ok(())
    }

    /// A CLI that was running before this query joined it lists the questions that it still has open.
    fn resume_calls(&mut self, answer: &Fields) {
        for list in ["pending_permission_requests", "pending_user_dialog_requests"] {
            for frame in answer.list(list) {
                if self.accept_call(&Fields::of(frame.get())) == Route::Call {
                    self.outputs.push_back(Output::Call(frame.get().into()));
                }
            }
        }
    }
}
