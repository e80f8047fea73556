//! The CLI's requests to the app, from their arrival to their reply.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use serde_json::value::RawValue;

use super::decisions::{self, Guard};
use super::fields::Fields;
use super::frames::Response;
use super::{Event, Reply, Route, Run};
use crate::launch::{MONITOR_HOOK, RegisteredHook};

/// Far more than an agent has tools in flight.
const MAX_IN_FLIGHT: usize = 10_000;
/// The CLI asks `canUseTool` just before it asks the PermissionRequest hooks, and takes the first answer.
/// So that a hook's refusal counts, an approval waits until those hooks have been quiet for this long.
const HEAD_START: Duration = Duration::from_millis(250);

enum Callback {
    /// `bash_call` is the id of the tool call, if the hook is told that it is one of Bash.
    Hook {
        event: String,
        guard: Option<Guard>,
        in_subagent: bool,
        bash_call: Option<String>,
    },
    CanUseTool,
    Other,
}

impl Callback {
    fn races_approvals(&self) -> bool {
        matches!(self, Self::Hook { guard: Some(Guard::Behavior), .. })
    }
}

struct Call {
    callback: Callback,
    cancelled: bool,
}

#[derive(Default)]
pub struct Calls {
    in_flight: HashMap<String, Call>,
    awaited: usize,
    /// Answers of `canUseTool` that wait for the hooks, and since when.
    approvals: Vec<Box<RawValue>>,
    hooks_quiet_since: Option<Instant>,
    /// The ids of the latest calls of Monitor.
    monitors: VecDeque<String>,
}

impl Calls {
    /// Whether the CLI waits for one of the app's callbacks.
    pub fn any_awaited(&self) -> bool {
        self.awaited > 0 || !self.approvals.is_empty()
    }

    pub fn approvals_due(&self) -> Option<Instant> {
        let is_awaited_hook = |call: &Call| !call.cancelled && call.callback.races_approvals();
        let may_go = !self.approvals.is_empty() && !self.in_flight.values().any(is_awaited_hook);
        Some(self.hooks_quiet_since.filter(|_| may_go)? + HEAD_START)
    }

    /// Whether the reply to this request may let a tool run.
    pub fn decides(&self, request_id: &str) -> bool {
        self.in_flight.get(request_id).is_some_and(|call| match &call.callback {
            Callback::Hook { event, .. } => event == "PreToolUse",
            Callback::CanUseTool => true,
            Callback::Other => false,
        })
    }
}

impl Run {
    pub(super) fn accept_call(&mut self, frame: &Fields) -> Route {
        let Some(request_id) = frame.text("request_id").filter(|id| !self.calls.in_flight.contains_key(id))
        else {
            return Route::Ignore;
        };
        let request = frame.object("request");
        if request.is("callback_id", MONITOR_HOOK) {
            self.calls.monitors.truncate(MAX_IN_FLIGHT);
            self.calls.monitors.push_front(request.object("input").text("tool_use_id").unwrap_or_default());
            let nothing = types::json::raw(&serde_json::Map::new());
            self.write(Response::Success { request_id: &request_id, response: Some(&nothing) }.into_json());
            return Route::Ignore;
        }
        match self.callback_for(&request) {
            Ok(callback) => {
                self.calls.in_flight.insert(request_id, Call { callback, cancelled: false });
                self.calls.awaited += 1;
                Route::Call
            }
            Err((error, error_code)) => {
                self.write(
                    Response::Error { request_id: &request_id, error: &error, error_code }.into_json(),
                );
                Route::Ignore
            }
        }
    }

    fn callback_for(&self, request: &Fields) -> Result<Callback, (String, Option<&'static str>)> {
        if self.calls.in_flight.len() >= MAX_IN_FLIGHT {
            return Err((format!("More than {MAX_IN_FLIGHT} requests are waiting for the app"), None));
        }
        match request.text("subtype").unwrap_or_default().as_str() {
            "can_use_tool" => Ok(Callback::CanUseTool),
            "elicitation" | "request_user_dialog" | "mcp_message" => Ok(Callback::Other),
            "hook_callback" => {
                let id = request.text("callback_id").unwrap_or_default();
                let hook = self.launch.hook_events.get(&id);
                let hook = hook.ok_or_else(|| (format!("No hook callback found for ID: {id}"), None))?;
                let input = request.object("input");
                Ok(Callback::Hook {
                    event: hook.event.clone(),
                    guard: Guard::of(&hook.event).filter(|_| hook.blocks_on_failure),
                    in_subagent: input.text("agent_id").is_some(),
                    bash_call: input.text("tool_use_id").filter(|_| input.is("tool_name", "Bash")),
                })
            }
            "oauth_token_refresh" => Err(("No callback refreshes OAuth tokens".into(), None)),
            other => {
                Err((format!("Unsupported control request subtype: {other}"), Some("unsupported_request")))
            }
        }
    }

    /// The call stays known, since a late reply is still written.
    pub(super) fn cancel_call(&mut self, request_id: String) {
        if let Some(call) = self.calls.in_flight.get_mut(&request_id).filter(|call| !call.cancelled) {
            call.cancelled = true;
            self.calls.awaited -= 1;
            self.emit(Event::Cancelled { request_id });
        }
    }

    pub(super) fn reply(&mut self, request_id: String, reply: Reply, now: Instant) {
        let Some((request_id, call)) = self.calls.in_flight.remove_entry(&request_id) else { return };
        let request_id = &request_id;
        let approves = matches!((&call.callback, &reply), (Callback::CanUseTool, Reply::Answer(Some(answer))) if decisions::allows(answer.get()));
        let guards =
            |hook: &RegisteredHook| hook.blocks_on_failure && Guard::of(&hook.event) == Some(Guard::Behavior);
        let must_wait = approves && self.launch.hook_events.values().any(guards);
        if must_wait || call.callback.races_approvals() {
            self.calls.hooks_quiet_since = Some(now);
        }
        self.calls.awaited -= usize::from(!call.cancelled);
        let is_guard = matches!(call.callback, Callback::Hook { guard: Some(_), .. });
        let response = match if call.cancelled { reply } else { self.review(call.callback, reply) } {
            Reply::Answer(answer) => {
                // A guard may answer nothing, which the CLI would count as a failure.
                let answer = answer.filter(|answer| !is_guard || answer.get() != "null");
                let answer = answer.or_else(|| is_guard.then(|| types::json::raw(&serde_json::Map::new())));
                Response::Success { request_id, response: answer.as_deref() }.into_json()
            }
            Reply::Error(error) => {
                Response::Error { request_id, error: &error, error_code: None }.into_json()
            }
            Reply::Silence => return,
        };
        if must_wait { self.calls.approvals.push(response) } else { self.write(response) }
    }

    pub(super) fn send_approvals(&mut self) {
        std::mem::take(&mut self.calls.approvals).into_iter().for_each(|response| self.write(response));
    }

    /// Turns a guard's failure into a refusal, and tells the app of its mistake.
    fn review(&mut self, callback: Callback, reply: Reply) -> Reply {
        let refuse = |refusal: Box<RawValue>| Reply::Answer(Some(refusal));
        match (callback, &reply) {
            (Callback::Hook { event, guard, .. }, Reply::Error(error)) => {
                let outcome = if guard.is_some() { ", which blocks the action" } else { "" };
                let message = format!("A {event} hook threw{outcome}: {error}");
                self.warn("CLAUDE_SDK_HOOK_THREW", message.clone());
                guard.map_or(reply, |guard| refuse(guard.refusal(&event, &message, false)))
            }
            (Callback::Hook { event, guard, in_subagent, bash_call }, Reply::Answer(Some(answer))) => {
                if let Some(fault) = decisions::fault_in_hook_answer(&event, answer.get()) {
                    let outcome =
                        if guard.is_some() { "blocks the action" } else { "Claude Code may ignore" };
                    let message = format!("A {event} hook gave a malformed answer, which {outcome}: {fault}");
                    self.warn("CLAUDE_SDK_HOOK_ANSWER_MALFORMED", message.clone());
                    let halts = Fields::of(answer.get()).get("continue") == Some(false);
                    return guard.map_or(reply, |guard| refuse(guard.refusal(&event, &message, halts)));
                }
                if in_subagent && decisions::defers(answer.get()) {
                    // The CLI would drop the call, and tell the parent that the subagent said nothing.
                    let reason = "This call must wait for a decision, which a subagent's call can't. \
                                  Report it, so that the main agent can make it";
                    return refuse(Guard::PermissionDecision.refusal(&event, reason, false));
                }
                if bash_call.is_some_and(|id| self.calls.monitors.contains(&id))
                    && decisions::rewrites(answer.get())
                {
                    let reason =
                        "A hook must change this command first, which it can't for Monitor. Run it with Bash";
                    return refuse(Guard::PermissionDecision.refusal(&event, reason, false));
                }
                reply
            }
            (Callback::CanUseTool, Reply::Answer(Some(answer))) => {
                let Some(fault) = decisions::fault_in_permission(answer.get()) else { return reply };
                let message = format!("canUseTool gave a malformed answer, which denies the call: {fault}");
                self.warn("CLAUDE_SDK_PERMISSION_ANSWER_MALFORMED", message.clone());
                refuse(decisions::denial(&message))
            }
            _ => reply,
        }
    }
}
