//! The CLI's requests to the app, from their arrival to their reply.

use std::collections::HashMap;

use serde_json::json;

use super::fields::Fields;
use super::hook_answer;
use super::io::{Event, Reply};

/// Far more than an agent has tools in flight.
const MAX_IN_FLIGHT: usize = 10_000;

struct Call {
    /// The event, if this is a call of a hook.
    hook_event: Option<String>,
    cancelled: bool,
}

pub enum Arrival {
    Accepted,
    Repeated,
    /// With the line that says so.
    Refused(String),
}

pub struct Calls {
    hook_events: HashMap<String, String>,
    in_flight: HashMap<String, Call>,
    awaited: usize,
}

impl Calls {
    pub fn new(hook_events: HashMap<String, String>) -> Self {
        Self { hook_events, in_flight: HashMap::new(), awaited: 0 }
    }

    pub fn has_hooks(&self) -> bool {
        !self.hook_events.is_empty()
    }

    /// Whether the CLI waits for one of the app's callbacks.
    pub fn any_awaited(&self) -> bool {
        self.awaited > 0
    }

    pub fn arrive(&mut self, request_id: String, request: &Fields) -> Arrival {
        if self.in_flight.contains_key(&request_id) {
            return Arrival::Repeated;
        }
        let refuse = |error: &str, code| Arrival::Refused(error_line(&request_id, error, code));
        if self.in_flight.len() >= MAX_IN_FLIGHT {
            return refuse(&format!("More than {MAX_IN_FLIGHT} requests are waiting for the app"), None);
        }
        let hook_event = match request.text("subtype").unwrap_or_default().as_str() {
            "can_use_tool" | "elicitation" | "request_user_dialog" | "mcp_message" => None,
            "hook_callback" => {
                let callback_id = request.text("callback_id").unwrap_or_default();
                let Some(event) = self.hook_events.get(&callback_id) else {
                    return refuse(&format!("No hook callback found for ID: {callback_id}"), None);
                };
                Some(event.clone())
            }
            "oauth_token_refresh" => return refuse("No callback refreshes OAuth tokens", None),
            other => {
                return refuse(
                    &format!("Unsupported control request subtype: {other}"),
                    Some("unsupported_request"),
                );
            }
        };
        self.in_flight.insert(request_id, Call { hook_event, cancelled: false });
        self.awaited += 1;
        Arrival::Accepted
    }

    /// The call stays known, since a late reply is still written.
    pub fn cancel(&mut self, request_id: String) -> Option<Event> {
        self.in_flight.get_mut(&request_id).filter(|call| !call.cancelled)?.cancelled = true;
        self.awaited -= 1;
        Some(Event::Cancelled { request_id })
    }

    pub fn cancel_all(&mut self) -> impl Iterator<Item = Event> {
        self.awaited = 0;
        self.in_flight
            .drain()
            .filter(|(_, call)| !call.cancelled)
            .map(|(request_id, _)| Event::Cancelled { request_id })
    }

    /// The line to write, and a warning about the reply.
    pub fn reply(&mut self, request_id: &str, reply: Reply) -> (Option<String>, Option<Event>) {
        let Some(call) = self.in_flight.remove(request_id) else { return (None, None) };
        self.awaited -= usize::from(!call.cancelled);
        match (reply, call.hook_event) {
            (Reply::Silence, _) => (None, None),
            (Reply::Error { error, salvage }, event) => {
                let refusal = event.as_ref().zip(salvage);
                if let Some(review) = refusal.and_then(|(event, json)| hook_answer::refusal_in(event, &json))
                {
                    return (Some(success_line(request_id, review.mended)), Some(review.warning));
                }
                let warning = event.filter(|_| !call.cancelled).map(|event| Event::Warning {
                    code: "CLAUDE_SDK_HOOK_THREW",
                    message: format!(
                        "A {event} hook threw, which blocks nothing unless its matcher has onFailure: 'block': {error}"
                    ),
                });
                (Some(error_line(request_id, &error, None)), warning)
            }
            (Reply::Success { json }, event) => {
                let review =
                    event.zip(json.as_deref()).and_then(|(event, json)| hook_answer::review(&event, json));
                let (mended, warning) =
                    review.map_or((None, None), |review| (review.mended, Some(review.warning)));
                (Some(success_line(request_id, mended.or(json))), warning)
            }
        }
    }
}

fn success_line(request_id: &str, body: Option<String>) -> String {
    let (id, body) =
        (json!(request_id), body.map(|body| format!(r#","response":{body}"#)).unwrap_or_default());
    format!(r#"{{"type":"control_response","response":{{"subtype":"success","request_id":{id}{body}}}}}"#)
}

fn error_line(request_id: &str, error: &str, code: Option<&str>) -> String {
    let mut response = json!({ "subtype": "error", "request_id": request_id, "error": error });
    if let Some(code) = code {
        response["error_code"] = code.into();
    }
    json!({ "type": "control_response", "response": response }).to_string()
}
