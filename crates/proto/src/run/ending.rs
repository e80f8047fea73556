//! How a run ends: by itself, on request, or at a deadline. Each way leads to one [`Event::Ended`].

use std::time::{Duration, Instant};

use super::frames::OwnRequest;
use super::{Event, ExitStatus, Failure, Output, Prompt, Run};

/// For a CLI that has no work to exit on EOF after a stop, or one that closed a pipe to exit.
const EXIT_GRACE: Duration = Duration::from_secs(2);
/// From SIGTERM to SIGKILL.
const TERMINATE_GRACE: Duration = Duration::from_secs(3);
/// From SIGKILL to giving up on a process, which a custom spawner may never report as gone.
const KILL_GRACE: Duration = Duration::from_secs(2);
/// For a CLI that has finished to exit on EOF. It runs SessionEnd hooks first.
const LINGER: Duration = Duration::from_secs(10);
/// After the exit, for the end of stdout: a descendant may hold it open, and may go on writing.
const DRAIN_QUIET: Duration = Duration::from_secs(1);
const DRAIN_LIMIT: Duration = Duration::from_secs(5);

const STDERR_TAIL_BYTES: usize = 2048;

pub enum Phase {
    Live,
    /// `allowance` is the extra time of the next step, for SessionEnd hooks.
    Stopping {
        failure: Option<Failure>,
        next: Escalation,
        at: Instant,
        allowance: Duration,
    },
    Ended,
}

#[derive(Clone, Copy)]
pub enum Escalation {
    Terminate,
    Kill,
    GiveUp,
}

#[derive(Clone, Copy)]
enum Alarm {
    Drained,
    Escalate(Escalation),
    Startup,
    Unread,
    Approvals,
    EndInput,
    NeverSpoke(Duration),
    WentSilent(Duration),
    PipeLost,
    Lingers,
}

impl Run {
    /// `None` is the end of stderr.
    pub fn handle_stderr(&mut self, bytes: Option<&[u8]>, now: Instant) {
        let Some(bytes) = bytes else {
            self.stderr_ended = true;
            return self.end_if_gone(now);
        };
        self.stderr_tail.extend(&bytes[bytes.len().saturating_sub(STDERR_TAIL_BYTES)..]);
        self.stderr_tail.drain(..self.stderr_tail.len().saturating_sub(STDERR_TAIL_BYTES));
    }

    /// `unfinished` is what followed the last newline.
    pub fn handle_output_end(&mut self, unfinished: &[u8], now: Instant) {
        self.output_cut = Some(unfinished.trim_ascii_start().starts_with(b"{"));
        self.quiet_since = now;
        self.end_if_gone(now);
    }

    pub fn handle_exit(&mut self, exit: ExitStatus, now: Instant) {
        self.exit = Some((exit, now));
        self.quiet_since = now;
        self.end_if_gone(now);
    }

    /// Something outside the state machine went wrong.
    pub fn handle_failure(&mut self, failure: Failure, now: Instant) {
        self.stop(Some(failure), now);
    }

    pub fn poll_timeout(&self, now: Instant) -> Option<Instant> {
        self.next_alarm(now).map(|(at, _)| at)
    }

    pub fn handle_timeout(&mut self, now: Instant) {
        let Some((_, alarm)) = self.next_alarm(now).filter(|&(at, _)| at <= now) else { return };
        let failure = match alarm {
            Alarm::Drained => return self.end(now),
            Alarm::Escalate(step) => return self.escalate(step, now),
            Alarm::EndInput => return self.end_input(now),
            Alarm::Approvals => return self.send_approvals(),
            Alarm::Unread => {
                self.flow.warn_at = None;
                let message =
                    "An agent is paused until its messages are read. Iterate the query, or close it";
                return self.warn("CLAUDE_SDK_MESSAGES_UNREAD", message.into());
            }
            Alarm::Startup => Some(self.startup.timed_out(now)),
            Alarm::NeverSpoke(limit) => Some(Failure::never_spoke(limit).quoting(&self.stderr())),
            Alarm::WentSilent(limit) => Some(Failure::went_silent(limit)),
            Alarm::PipeLost if self.output_cut == Some(true) => Some(Failure::cut_off()),
            Alarm::PipeLost
                if self.turns.is_busy() || self.holds_a_prompt() || self.prompt == Prompt::Open =>
            {
                let failure =
                    self.input_error.as_deref().map_or_else(Failure::closed_output, Failure::broken_input);
                Some(failure.quoting(&self.stderr()))
            }
            Alarm::PipeLost | Alarm::Lingers => self.error_result.take().map(|failure| *failure),
        };
        self.stop(failure, now);
        // It has had its time to exit by itself.
        if let Phase::Stopping { next: Escalation::Terminate, .. } = self.phase {
            self.escalate(Escalation::Terminate, now);
        }
    }

    /// Whether the next move is the CLI's, and not the app's.
    pub(super) fn is_awaited(&self) -> bool {
        let works = self.turns.is_busy() || self.prompt != Prompt::Open && self.turns.has_tasks();
        !self.calls.any_awaited() && !self.turns.waits_for_app() && (works || !self.requests.is_empty())
    }

    fn next_alarm(&self, now: Instant) -> Option<(Instant, Alarm)> {
        match (&self.phase, &self.exit) {
            (Phase::Ended, _) => return None,
            (_, Some((_, at))) => {
                return Some(((self.quiet_since + DRAIN_QUIET).min(*at + DRAIN_LIMIT), Alarm::Drained));
            }
            (&Phase::Stopping { next, at, .. }, _) => return Some((at, Alarm::Escalate(next))),
            (Phase::Live, _) if self.flow.is_paused => {
                return self.flow.warn_at.map(|at| (at, Alarm::Unread));
            }
            (Phase::Live, _) => {}
        }
        let after_silence = |limit: Duration, alarm| Some((self.quiet_since.checked_add(limit)?, alarm));
        let pipe_lost = self.output_cut.is_some() || self.input_error.is_some();
        let finished = !self.input.is_open() && !self.turns.is_busy() && !self.turns.has_tasks();
        let limits = &self.launch.limits;
        [
            self.startup.deadline().map(|at| (at, Alarm::Startup)),
            self.calls.approvals_due().map(|at| (at, Alarm::Approvals)),
            self.input_ends_at(now).map(|at| (at, Alarm::EndInput)),
            limits
                .startup_timeout
                .filter(|_| !self.has_spoken && !self.startup.has_own_limit())
                .and_then(|t| after_silence(t, Alarm::NeverSpoke(t))),
            limits
                .idle_timeout
                .filter(|_| self.is_awaited())
                .and_then(|t| after_silence(t, Alarm::WentSilent(t))),
            after_silence(EXIT_GRACE, Alarm::PipeLost).filter(|_| pipe_lost),
            after_silence(LINGER + self.exit_allowance, Alarm::Lingers)
                .filter(|_| finished && self.has_spoken),
        ]
        .into_iter()
        .flatten()
        .min_by_key(|&(at, _)| at)
    }

    pub(super) fn stop(&mut self, failure: Option<Failure>, now: Instant) {
        if !self.is_live() {
            return;
        }
        let may_act = self.turns.may_act(now);
        // Windows has no signal that lets the CLI save its transcript or run its hooks. So there it gets time to end by
        // itself, if the interrupt can reach it or it has no turn left to take.
        let ends_by_itself =
            !self.turns.has_tasks() && (self.input.is_open() || !self.turns.may_have_turn(now));
        let is_urgent = (may_act || !self.startup.is_over) && !(types::os() == "windows" && ends_by_itself);
        // The CLI runs its SessionEnd hooks on SIGTERM as it does on EOF. In mid-turn they are not waited for.
        let allowance = if self.turns.is_in_mid_turn() { Duration::ZERO } else { self.exit_allowance };
        if self.input.discard() && may_act {
            // A signal may not reach a CLI behind a custom spawner.
            self.write(OwnRequest::Interrupt { cancel_queued: true }.to_json());
        }
        self.forget_all(now);
        let grace = EXIT_GRACE + allowance;
        self.emit(Event::Stopping { failure: failure.clone(), grace_ms: grace.as_millis() as u32 });
        let allowance = if is_urgent { allowance } else { Duration::ZERO };
        self.phase = Phase::Stopping { failure, next: Escalation::Terminate, at: now + grace, allowance };
        if is_urgent && self.exit.is_none() {
            self.escalate(Escalation::Terminate, now);
        }
    }

    fn escalate(&mut self, step: Escalation, now: Instant) {
        let (output, following, grace) = match step {
            Escalation::Terminate => (Output::Terminate, Escalation::Kill, TERMINATE_GRACE),
            Escalation::Kill => (Output::Kill, Escalation::GiveUp, KILL_GRACE),
            Escalation::GiveUp => return self.end(now),
        };
        self.outputs.push_back(output);
        if let Phase::Stopping { next, at, allowance, .. } = &mut self.phase {
            (*next, *at) = (following, now + grace + std::mem::take(allowance));
        }
    }

    /// The app settles its side of all this when it hears that the run is stopping or has ended.
    fn forget_all(&mut self, now: Instant) {
        self.queue.clear();
        self.waiting_turns.clear();
        self.requests.clear();
        (self.queued_bytes, self.calls, self.input.owes_notice) = (0, Default::default(), false);
        self.close_input(now);
    }

    fn end_if_gone(&mut self, now: Instant) {
        if self.exit.is_some() && self.output_cut.is_some() && self.stderr_ended {
            self.end(now);
        }
    }

    fn end(&mut self, now: Instant) {
        let exit = self.exit.clone().map(|(exit, _)| exit).unwrap_or_default();
        let failure = match std::mem::replace(&mut self.phase, Phase::Ended) {
            Phase::Ended => return,
            Phase::Stopping { failure, .. } => failure,
            Phase::Live => self.judge(&exit).map(|failure| failure.with_exit(&exit, &self.stderr())),
        };
        self.input.discard();
        self.forget_all(now);
        self.emit(Event::Ended { exit, failure });
    }

    /// What, if anything, is wrong with an exit that nobody asked for.
    fn judge(&mut self, exit: &ExitStatus) -> Option<Failure> {
        let failure = match (exit.exit_code, &exit.signal) {
            (Some(code), _) if code != 0 => match self.error_result.take() {
                Some(failure) => return Some(*failure),
                None => Failure::exited(code),
            },
            (_, Some(signal)) => Failure::killed(signal),
            _ if self.output_cut == Some(true) => Failure::cut_off(),
            _ if self.turns.is_in_mid_turn() || self.holds_a_prompt() => Failure::exited_early(),
            // Whatever program this was, it never got as far as taking a prompt.
            _ if !self.has_spoken => Failure::exited_early(),
            _ => return None,
        };
        Some(failure.quoting(&self.stderr()))
    }

    fn stderr(&self) -> String {
        String::from_utf8_lossy(&self.stderr_tail).into_owned()
    }
}
