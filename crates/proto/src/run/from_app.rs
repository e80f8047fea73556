//! The app's actions: the order in which they reach the CLI, and when its input ends.

use std::time::Instant;

use serde_json::value::RawValue;
use types::json::raw;

use super::fields::Fields;
use super::frames::{Frame, OwnRequest};
use super::gate::Gate;
use super::{Action, Event, Prompt, Purpose, Reply, Run};

impl Action {
    fn bytes(&self) -> usize {
        match self {
            Self::Request { body: json, .. }
            | Self::Prompt(json)
            | Self::Message(json)
            | Self::Reply { reply: Reply::Answer(Some(json)), .. }
            | Self::Turn { message: json, .. } => json.get().len(),
            _ => 0,
        }
    }

    fn is_prompt(&self) -> bool {
        matches!(self, Self::Prompt(_) | Self::Message(_) | Self::Turn { .. })
    }

    fn is_interrupt(&self) -> bool {
        matches!(self, Self::Request { body, .. } if Fields::of(body.get()).is("subtype", "interrupt"))
    }
}

impl Run {
    pub fn handle_action(&mut self, action: Action, now: Instant) {
        match action {
            Action::Read(bytes) => return self.flow.read(bytes),
            Action::Saved(bytes) => return self.flow.unsaved = self.flow.unsaved.saturating_sub(bytes),
            Action::Abandon => return self.flow.abandon(),
            Action::Stop => {
                self.flow.abandon();
                return self.stop(None, now);
            }
            _ if !self.is_live() => return,
            _ => {}
        }
        // Silence counts from when the CLI has something to do. Talking to one that is stuck doesn't help it.
        if self.input.is_open() && self.has_spoken && !self.is_awaited() {
            self.quiet_since = now;
        }
        if let Action::Initialize { id, .. } | Action::Request { id, .. } = action {
            self.requests.insert(id);
        }
        self.enqueue(action, now);
        self.advance(now);
    }

    fn enqueue(&mut self, action: Action, now: Instant) {
        let place = match &action {
            Action::Initialize { .. } if matches!(self.gate, Gate::Unstarted) => {
                return self.carry_out(action, now);
            }
            // The CLI may need a callback to get through its start. But a resumed call must wait for the guards.
            Action::Reply { request_id, .. } if self.startup.is_over || !self.calls.decides(request_id) => {
                return self.carry_out(action, now);
            }
            // A stream's first message comes a moment after the call that gave it, and so after an interrupt.
            _ if action.is_prompt() && !self.turns.was_prompted() && !self.holds_a_prompt() => {
                self.queue.iter().position(Action::is_interrupt)
            }
            _ => None,
        };
        self.queued_bytes += action.bytes();
        self.queue.insert(place.unwrap_or(self.queue.len()), action);
    }

    /// Sends all that may go now.
    pub(super) fn advance(&mut self, now: Instant) {
        self.stop_if_input_overflows(now);
        while matches!(self.gate, Gate::Open) {
            let is_free = !self.turns.is_reserved();
            let next = if is_free { self.waiting_turns.pop_front() } else { None };
            match next.or_else(|| self.queue.pop_front()) {
                None => break,
                Some(next @ (Action::Turn { .. } | Action::Environment(_))) if !is_free => {
                    self.waiting_turns.push_back(next)
                }
                Some(action) => {
                    self.queued_bytes -= action.bytes();
                    self.carry_out(action, now);
                }
            }
        }
        if !self.flow.is_paused && self.input_ends_at(now).is_some_and(|due| due <= now) {
            self.end_input(now);
        }
    }

    pub(super) fn holds_a_prompt(&self) -> bool {
        !self.waiting_turns.is_empty() || self.queue.iter().any(Action::is_prompt)
    }

    fn carry_out(&mut self, action: Action, now: Instant) {
        match action {
            Action::Initialize { id, .. } | Action::Request { id, .. } if !self.input.is_open() => {
                self.requests.remove(&id);
                self.emit(Event::Rejected { id, failure: None });
            }
            Action::Initialize { id, fields } => {
                let mut body = self.launch.initialize.clone();
                body.extend(
                    Fields::of(fields.get()).iter().map(|(key, it)| (key.to_string(), it.to_owned())),
                );
                self.request(id, &raw(&body), matches!(self.gate, Gate::Unstarted));
            }
            Action::Request { id, body, required } => self.request(id, &body, required),
            // Its guards were not enforced.
            _ if action.is_prompt() && self.startup.purpose == Purpose::Inspect => {}
            Action::Prompt(text) => {
                self.send(Frame::prompt(&text).to_json(), now);
                self.prompt = Prompt::Whole;
            }
            Action::Message(message) => {
                self.input.owes_notice = true;
                self.send(message, now);
            }
            Action::Turn { uuid, message } => {
                self.emit(Event::TurnSent { uuid: uuid.clone() });
                self.turns.reserve(Some(uuid));
                self.send(message, now);
            }
            Action::Environment(variables) => self.set_environment(&variables),
            Action::EndStream => self.prompt = Prompt::StreamEnded,
            Action::Reply { request_id, reply } => self.reply(request_id, reply, now),
            Action::ExpectCalls => self.launch.two_way = true,
            Action::Read(_) | Action::Saved(_) | Action::Abandon | Action::Stop => {
                unreachable!("never queued")
            }
        }
    }

    fn request(&mut self, id: u32, body: &RawValue, required: bool) {
        self.write(Frame::ControlRequest { request_id: &id.to_string(), request: body }.to_json());
        let request = Fields::of(body.get());
        if request.is("subtype", "apply_flag_settings")
            && let Some(env) = request.object("settings").raw("env")
        {
            self.applied_env = Some(env.to_owned());
            if self.launch.late_settings.is_some() {
                self.set_environment(RawValue::NULL);
            }
        }
        self.shut_gate_if_needed(id, &request, required);
    }

    fn set_environment(&mut self, variables: &RawValue) {
        // Each `env` replaces the one before, so it must repeat the credential's pins and the app's own.
        let mut env = types::json::raw(&self.launch.late_settings.as_ref().and_then(|pins| pins.get("env")));
        for layer in self.applied_env.as_deref().into_iter().chain([variables]) {
            for (name, value) in Fields::of(layer.get()).iter() {
                env = Fields::of(env.get()).with(&name.to_string(), value);
            }
        }
        self.write(OwnRequest::ApplyFlagSettings { settings: Fields::default().with("env", &env) }.to_json());
    }

    fn send(&mut self, json: Box<RawValue>, now: Instant) {
        let message = Fields::of(json.get());
        if !self.input.is_open() || !message.is("type", "user") {
            return self.write(json);
        }
        self.turns.prompt_sent(message.text("uuid"), now);
        if self.launch.verbatim_prompts {
            let marked = message.with("client_composed", RawValue::TRUE);
            return self.write(marked);
        }
        self.write(json);
    }

    /// When stdin is to close, as things stand. The CLI exits once it has, and has nothing left to do.
    pub(super) fn input_ends_at(&self, now: Instant) -> Option<Instant> {
        match self.prompt {
            _ if !self.input.is_open() || !matches!(self.gate, Gate::Open) || self.holds_a_prompt() => None,
            Prompt::Open => None,
            _ if !self.turns.was_prompted() => Some(now),
            _ if self.launch.two_way => self.turns.ends_at(self.launch.limits.background_ceiling, now),
            Prompt::Whole => (!self.turns.is_unanswered()).then_some(now),
            Prompt::StreamEnded => Some(now),
        }
    }

    pub(super) fn end_input(&mut self, now: Instant) {
        self.emit(Event::InputClosed);
        self.close_input(now);
    }
}
