//! The first `initialize`: what waits for its answer, and what that answer must confirm.

use std::time::{Duration, Instant};

use super::failure::{Class, Failure};
use super::fields::Fields;
use super::io::Event;
use crate::launch::Requirements;

/// The longest that a prompt is held: a SessionStart hook may take ten minutes.
const HOLD_LIMIT: Duration = Duration::from_secs(660);
const WARM_UP_LIMIT: Duration = Duration::from_secs(60);
const HOOK_ALLOWANCE: Duration = Duration::from_secs(600);

/// How long `startup()` and `prewarm()` wait for the answer.
#[derive(Clone, Copy, Debug)]
pub enum WarmUp {
    /// A minute, not counting the time that start-up hooks take.
    Default,
    Within(Duration),
}

pub struct Handshake {
    requires: Requirements,
    warm_up: Option<WarmUp>,
    began: Instant,
    /// The id of the request, once it is sent.
    pub id: Option<u32>,
    pub answered: bool,
    last_mark: Option<String>,
    open_hooks: usize,
    hooks_since: Instant,
    time_in_hooks: Duration,
}

impl Handshake {
    pub fn new(requires: Requirements, warm_up: Option<WarmUp>, now: Instant) -> Self {
        Self {
            requires,
            warm_up,
            began: now,
            id: None,
            answered: false,
            last_mark: None,
            open_hooks: 0,
            hooks_since: now,
            time_in_hooks: Duration::ZERO,
        }
    }

    pub fn holds_prompt(&self) -> bool {
        self.id.is_none() || !self.answered && self.requires != Requirements::default()
    }

    pub fn holds_requests(&self) -> bool {
        self.id.is_none() || !self.answered && (self.requires.mcp_servers || self.requires.settings)
    }

    pub fn has_own_limit(&self) -> bool {
        matches!(self.warm_up, Some(WarmUp::Within(_)))
    }

    pub fn keep_alive_seen(&mut self, frame: &Fields) {
        self.last_mark = frame.text("startup_mark").or(self.last_mark.take());
    }

    pub fn system_seen(&mut self, subtype: &str, now: Instant) {
        if self.open_hooks > 0 {
            self.time_in_hooks += now - self.hooks_since;
        }
        self.hooks_since = now;
        match subtype {
            "hook_started" => self.open_hooks += 1,
            "hook_response" => self.open_hooks = self.open_hooks.saturating_sub(1),
            _ => {}
        }
    }

    /// A CLI ignores the fields that it doesn't know, so silence about one means that it was dropped.
    pub fn check(&self, answer: &Fields) -> Result<Option<Event>, Failure> {
        let lacking = |error_class, what: &str, remedy: &str| {
            let message = format!(
                "Claude Code did not confirm that it applies {what}, so the prompt was not sent. \
                 Use a newer Claude Code, or {remedy}"
            );
            Err(Failure::new(Class::Connection, error_class, message))
        };
        let servers_applied = answer.get::<bool>("mcp_servers_applied");
        if self.requires.mcp_servers && servers_applied.is_none() {
            return lacking(
                "mcp_servers_not_applied",
                "options.mcpServers",
                "set mcpServersDelivery: 'argv'",
            );
        }
        if self.requires.settings && !answer.is_true("settings_applied") {
            return lacking("settings_not_applied", "options.settings", "leave settingsDelivery unset");
        }
        if self.requires.hook_on_failure && !answer.is_true("hook_on_failure_supported") {
            return lacking("hook_on_failure_unsupported", "a hook's onFailure: 'block'", "remove onFailure");
        }
        // Nothing in the answer tells 2.1.247, which expands `@file` regardless, from 2.1.248. Both give a pid.
        let is_old_cli = answer.get::<u32>("pid").is_some() && answer.text("claude_code_version").is_none();
        if self.requires.verbatim_prompts && is_old_cli {
            let remedy = "on 2.1.248 or later set client_composed on each streamed message instead";
            return lacking("verbatim_prompts_unsupported", "options.verbatimPrompts", remedy);
        }
        Ok((self.requires.mcp_servers && servers_applied == Some(false)).then(|| Event::Warning {
            code: "CLAUDE_SDK_MCP_SERVERS_NOT_APPLIED",
            message: "Claude Code did not apply options.mcpServers, and runs without those servers".into(),
        }))
    }

    pub fn deadline(&self) -> Option<Instant> {
        let limit = match self.warm_up {
            _ if self.answered => return None,
            Some(WarmUp::Within(limit)) => limit,
            Some(WarmUp::Default) if self.open_hooks > 0 => WARM_UP_LIMIT + HOOK_ALLOWANCE,
            Some(WarmUp::Default) => WARM_UP_LIMIT + self.time_in_hooks.min(HOOK_ALLOWANCE),
            None if self.holds_prompt() => HOLD_LIMIT,
            None => return None,
        };
        self.began.checked_add(limit)
    }

    pub fn timed_out(&self, now: Instant) -> Failure {
        let waited = (self.deadline().unwrap_or(now) - self.began).as_millis();
        let message = format!("Subprocess initialization did not complete within {waited}ms");
        Failure::new(Class::Connection, "initialize_timeout", message)
            .with("startupHooksOpen", self.open_hooks)
            .with("startupMark", self.last_mark.as_deref().unwrap_or("none"))
    }
}
