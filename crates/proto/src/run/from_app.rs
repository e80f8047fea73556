//! The app's orders, and when the CLI's input ends.

use std::time::Instant;

use types::json::raw;

use super::ending::Phase;
use super::fields::Fields;
use super::{Event, Order, Prompt, Protocol};

pub(super) fn request_line(id: &str, body: &str) -> String {
    format!(r#"{{"request_id":"{id}","type":"control_request","request":{body}}}"#)
}

impl Protocol {
    pub fn handle_order(&mut self, order: Order, now: Instant) {
        // Silence counts from when the CLI has something to do. Talking to one that is stuck doesn't help it.
        if self.input_open && self.has_spoken && !self.is_awaited() {
            self.quiet_since = now;
        }
        if let Order::Initialize { id, .. } | Order::Request { id, .. } = order {
            if !self.input_open {
                // The app has yet to hear of a failure that overtook its request.
                let failure = match &self.phase {
                    Phase::Stopping { failure, .. } => failure.clone(),
                    _ => None,
                };
                return self.emit(Event::Rejected { id, failure });
            }
            self.requests.insert(id, matches!(order, Order::Initialize { .. }));
        }
        self.hold_or_carry_out(order, now);
        self.close_input_if_due(now);
    }

    /// All that was given to write has been written. Returns whether that leads to an output.
    pub fn handle_input_drained(&mut self) -> bool {
        let is_owed = std::mem::take(&mut self.owes_acceptance);
        if is_owed {
            self.emit(Event::Accepted);
        }
        is_owed
    }

    fn must_hold(&self, order: &Order) -> bool {
        match order {
            Order::Reply { .. } | Order::ExpectCalls | Order::Stop => false,
            _ if !self.input_open => false,
            Order::Initialize { .. } => self.handshake.id.is_some() && self.handshake.holds_requests(),
            // An interrupt that overtook the prompt would be lost.
            Order::Request { json, .. } => {
                self.handshake.holds_requests()
                    || !self.held.is_empty()
                        && Fields::of(json).text("subtype").as_deref() == Some("interrupt")
            }
            Order::Prompt { .. } | Order::Stream { .. } | Order::EndStream => self.handshake.holds_prompt(),
        }
    }

    pub(super) fn holds_a_prompt(&self) -> bool {
        self.held.iter().any(|order| matches!(order, Order::Prompt { .. } | Order::Stream { .. }))
    }

    pub(super) fn release_held(&mut self, now: Instant) {
        for order in std::mem::take(&mut self.held) {
            self.hold_or_carry_out(order, now);
        }
    }

    fn hold_or_carry_out(&mut self, order: Order, now: Instant) {
        if self.must_hold(&order) { self.held.push_back(order) } else { self.carry_out(order, now) }
    }

    fn carry_out(&mut self, order: Order, now: Instant) {
        match order {
            Order::Initialize { id, json } => {
                let mut body = self.initialize.clone();
                body.extend(
                    Fields::of(&json).iter().map(|(name, value)| (name.to_string(), value.to_owned())),
                );
                self.write(request_line(&id.to_string(), raw(&body).get()));
                if self.handshake.id.is_none() {
                    self.handshake.id = Some(id);
                    self.release_held(now);
                }
            }
            Order::Request { id, json } => self.write(request_line(&id.to_string(), &json)),
            Order::Prompt { json } => {
                let message = format!(r#"{{"role":"user","content":[{{"type":"text","text":{json}}}]}}"#);
                self.send(
                    format!(
                        r#"{{"type":"user","session_id":"","message":{message},"parent_tool_use_id":null}}"#
                    ),
                    now,
                );
                self.prompt = Prompt::Whole;
            }
            Order::Stream { json } => {
                self.send(json, now);
                self.owes_acceptance = self.input_open;
            }
            Order::EndStream => self.prompt = Prompt::StreamEnded,
            Order::Reply { request_id, reply } => {
                let (line, warning) = self.calls.reply(&request_id, reply);
                line.into_iter().for_each(|line| self.write(line));
                warning.into_iter().for_each(|warning| self.emit(warning));
            }
            Order::ExpectCalls => self.two_way = true,
            Order::Stop => self.stop(None, now),
        }
    }

    fn send(&mut self, json: String, now: Instant) {
        if !self.input_open {
            return;
        }
        let message = Fields::of(&json);
        let is_user = message.text("type").as_deref() == Some("user");
        if is_user && message.get("shouldQuery") != Some(false) {
            self.turns.prompt_sent(now);
        }
        if !(is_user && self.verbatim_prompts) {
            return self.write(json);
        }
        let fields = message.iter().filter(|(name, _)| *name != "client_composed");
        let fields: String = fields.map(|(name, value)| format!("{}:{value},", name.to_json())).collect();
        self.write(format!(r#"{{{fields}"client_composed":true}}"#));
    }

    /// When stdin is to close, as things stand. The CLI exits once it has, and has nothing left to do.
    pub(super) fn input_ends_at(&self, now: Instant) -> Option<Instant> {
        match self.prompt {
            _ if !self.input_open => None,
            Prompt::Open => None,
            _ if !self.turns.was_prompted() => Some(now),
            _ if self.two_way => self.turns.ends_at(self.limits.background_ceiling, now),
            Prompt::Whole => (!self.turns.is_unanswered()).then_some(now),
            Prompt::StreamEnded => Some(now),
        }
    }

    pub(super) fn close_input_if_due(&mut self, now: Instant) {
        if !self.paused && self.input_ends_at(now).is_some_and(|due| due <= now) {
            self.close_input(now);
        }
    }
}
