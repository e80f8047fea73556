//! How long the CLI may take to confirm its start.

use std::time::{Duration, Instant};

use super::failure::{Cause, Failure};
use super::fields::Fields;

const USUAL_LIMIT: Duration = Duration::from_secs(60);
/// A SessionStart hook may take ten minutes.
const HOOK_ALLOWANCE: Duration = Duration::from_secs(600);

/// Why the CLI is started.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Query,
    /// For a prompt that comes later. By default it has a minute, not counting the time of start-up hooks.
    WarmUp(Option<Duration>),
    /// Only to see what it loads. Lost guards are reported rather than fatal, and no prompt is sent.
    Inspect,
}

pub struct Startup {
    pub purpose: Purpose,
    pub is_over: bool,
    began: Instant,
    last_mark: Option<String>,
    open_hooks: usize,
    hooks_since: Instant,
    time_in_hooks: Duration,
}

impl Startup {
    pub fn new(purpose: Purpose, now: Instant) -> Self {
        Self {
            purpose,
            is_over: false,
            began: now,
            last_mark: None,
            open_hooks: 0,
            hooks_since: now,
            time_in_hooks: Duration::ZERO,
        }
    }

    pub fn has_own_limit(&self) -> bool {
        matches!(self.purpose, Purpose::WarmUp(Some(_)))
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

    pub fn deadline(&self) -> Option<Instant> {
        let limit = match self.purpose {
            _ if self.is_over => return None,
            Purpose::WarmUp(Some(limit)) => limit,
            _ if self.purpose == Purpose::Query || self.open_hooks > 0 => USUAL_LIMIT + HOOK_ALLOWANCE,
            _ => USUAL_LIMIT + self.time_in_hooks.min(HOOK_ALLOWANCE),
        };
        self.began.checked_add(limit)
    }

    pub fn timed_out(&self, now: Instant) -> Failure {
        let waited = (self.deadline().unwrap_or(now) - self.began).as_millis();
        let message = format!("Subprocess initialization did not complete within {waited}ms");
        Failure::new(Cause::InitializeTimeout, message)
            .with("startupHooksOpen", self.open_hooks)
            .with("startupMark", self.last_mark.as_deref().unwrap_or("none"))
    }
}
