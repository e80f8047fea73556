//! Follows the CLI's turns and background tasks, to tell when it can start no more work.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use super::fields::Fields;

/// The CLI reports `idle` just before it picks up a prompt that is on its way, or a task that has just ended.
const PICK_UP: Duration = Duration::from_secs(1);
/// Bounds the memory that tasks and prompts can take up by never ending.
const MAX_TRACKED: usize = 10_000;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    /// No report so far.
    #[default]
    Unknown,
    Idle,
    Running,
    RequiresAction,
}

#[derive(Default)]
pub struct Turns {
    state: State,
    prompted: bool,
    has_begun: bool,
    /// The uuids of the prompts that await a result. Those that have none share `None`: the CLI may merge
    /// prompts, so they can't be counted.
    unanswered: HashSet<Option<String>>,
    /// The one of them that is to have its turn to itself.
    reserved: Option<Option<String>>,
    reports_lifecycle: bool,
    in_turn: bool,
    /// Live tasks, and whether each is ambient: one that nobody waits for.
    tasks: HashMap<String, bool>,
    /// Whether the CLI sends its whole task list, which is surer than pairing starts with ends.
    lists_tasks: bool,
    pick_up_until: Option<Instant>,
    /// Since when only work in the background has been going on.
    background_since: Option<Instant>,
}

impl Turns {
    pub fn prompt_sent(&mut self, uuid: Option<String>, now: Instant) {
        if self.is_unanswered() || self.in_turn {
            self.pick_up_until = Some(now + PICK_UP);
        }
        self.prompted = true;
        self.unanswered.insert(uuid.filter(|_| self.unanswered.len() < MAX_TRACKED));
        self.background_since = None;
    }

    pub fn reserve(&mut self, uuid: Option<String>) {
        self.reserved = Some(uuid);
    }

    pub fn is_reserved(&self) -> bool {
        self.reserved.as_ref().is_some_and(|uuid| self.unanswered.contains(uuid))
    }

    /// The CLI goes on with the turn of a deferred call by itself.
    pub fn deferred_call_resumed(&mut self, now: Instant) {
        self.prompt_sent(None, now);
        self.reserve(None);
    }

    pub fn result_seen(&mut self, result: &Fields, now: Instant) {
        let named: Vec<String> = result.get("user_message_uuids").unwrap_or_default();
        // A result that names no prompt may be a background task's. The CLI then still reports on those it knows.
        let waits = |uuid: &String| self.reports_lifecycle && !named.contains(uuid);
        self.unanswered.retain(|uuid| uuid.as_ref().is_some_and(waits));
        (self.has_begun, self.in_turn) = (true, false);
        self.background_since = (!self.is_unanswered()).then_some(now);
    }

    /// A prompt that is cancelled, or whose uuid the session already has, ends with no result.
    pub fn lifecycle_seen(&mut self, message: &Fields) {
        (self.has_begun, self.reports_lifecycle) = (true, true);
        if !message.is("state", "queued") && !message.is("state", "started") {
            self.unanswered.remove(&Some(message.text("command_uuid").unwrap_or_default()));
        }
    }

    pub fn assistant_seen(&mut self, line: &[u8]) {
        if self.background_since.is_some()
            && Fields::of(&String::from_utf8_lossy(line)).text("parent_tool_use_id").is_none()
        {
            self.background_since = None;
            self.in_turn = true;
        }
    }

    pub fn system_seen(&mut self, subtype: &str, message: &Fields, now: Instant) {
        let tasks_before = self.tasks.len();
        let task = |task: &Fields| Some((task.text("task_id")?, task.is_true("ambient")));
        match subtype {
            "init" => self.in_turn = true,
            "session_state_changed" => self.enter(message.text("state").as_deref(), now),
            "background_tasks_changed" => {
                self.lists_tasks = true;
                self.tasks =
                    message.list("tasks").iter().filter_map(|raw| task(&Fields::of(raw.get()))).collect();
            }
            "task_started" if !self.lists_tasks && message.get("is_backgrounded") != Some(false) => {
                self.tasks.extend(task(message).filter(|_| tasks_before < MAX_TRACKED));
            }
            "task_notification" if !self.lists_tasks => {
                self.tasks.remove(&message.text("task_id").unwrap_or_default());
            }
            _ => {}
        }
        if self.tasks.len() < tasks_before {
            self.pick_up_until = Some(now + PICK_UP);
        }
    }

    fn enter(&mut self, state: Option<&str>, now: Instant) {
        if self.state == State::RequiresAction {
            self.background_since = self.background_since.and(Some(now));
        }
        self.state = match state {
            Some("idle") => State::Idle,
            Some("requires_action") => State::RequiresAction,
            _ => State::Running,
        };
    }

    pub fn was_prompted(&self) -> bool {
        self.prompted
    }

    pub fn is_unanswered(&self) -> bool {
        !self.unanswered.is_empty()
    }

    /// Whether the CLI has shown any sign of working on a prompt.
    pub fn has_begun(&self) -> bool {
        self.has_begun || self.in_turn || self.state == State::Running
    }

    /// Whether a result is owed, for a prompt or for a turn that the CLI began itself.
    pub fn is_in_mid_turn(&self) -> bool {
        self.is_unanswered() || self.in_turn && matches!(self.state, State::Running | State::RequiresAction)
    }

    pub fn waits_for_app(&self) -> bool {
        self.state == State::RequiresAction
    }

    /// Whether a turn is going on, or is owed.
    pub fn is_busy(&self) -> bool {
        self.is_unanswered()
            || match self.state {
                State::Unknown => self.prompted && self.in_turn,
                State::Idle => false,
                State::Running | State::RequiresAction => true,
            }
    }

    pub fn has_tasks(&self) -> bool {
        !self.tasks.is_empty()
    }

    /// Whether the CLI may start a tool without being asked again.
    pub fn may_act(&self, now: Instant) -> bool {
        self.is_busy() || self.has_tasks() || self.may_have_turn(now)
    }

    /// Whether a turn is going on, or may be about to. Just after a result none is, though the CLI is not yet idle.
    pub fn may_have_turn(&self, now: Instant) -> bool {
        self.is_in_mid_turn() || self.pick_up_until.is_some_and(|until| now < until)
    }

    /// When the CLI will need the app's callbacks no more, as things stand.
    pub fn ends_at(&self, ceiling: Option<Duration>, now: Instant) -> Option<Instant> {
        if !self.is_busy() && self.tasks.values().all(|&ambient| ambient) {
            return Some(self.pick_up_until.unwrap_or(now));
        }
        self.background_since.filter(|_| !self.waits_for_app())?.checked_add(ceiling?)
    }
}
