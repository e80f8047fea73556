//! Holds back all that the app sends until the CLI has confirmed that its guards are in force.
//!
//! The gate shuts behind each request that sets guards. It asks the CLI what it has loaded, has the settings
//! files read, and opens on a good [`verdict`]. The app gets the request's own answer only then.

use std::time::Instant;

use super::fields::Fields;
use super::frames::OwnRequest;
use super::verdict::{self, Evidence};
use super::{Cause, Event, Failure, Output, Purpose, Route, Run, SettingsFile};

pub enum Gate {
    /// `initialize` has yet to be sent.
    Unstarted,
    Open,
    Shut(Box<Check>),
}

pub struct Check {
    /// The request that shut the gate.
    id: u32,
    kind: Kind,
    required: bool,
    /// The line that answered it.
    answer: Option<String>,
    /// What else is awaited.
    step: Step,
    evidence: Evidence,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Initialize,
    Claim,
    Settings,
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Settings,
    /// The settings are in, and the answer is not.
    Answer,
    Sandbox,
    Files,
    /// The answer is all that matters.
    Nothing,
}

impl Run {
    pub(super) fn shut_gate_if_needed(&mut self, id: u32, request: &Fields, required: bool) {
        let kind = match request.text("subtype").as_deref() {
            Some("initialize") => Kind::Initialize,
            Some("claim_session") => Kind::Claim,
            _ => Kind::Settings,
        };
        if let Some(settings) =
            self.launch.late_settings.as_ref().filter(|_| required && kind == Kind::Initialize)
        {
            let settings = types::json::raw(settings);
            self.write(OwnRequest::ApplyFlagSettings { settings }.to_json());
        }
        // The CLI refuses any other guard that it can't apply, but takes a sandbox that it can't start.
        let sets = |key| {
            request.is("subtype", "apply_flag_settings") && request.object("settings").raw(key).is_some()
        };
        let may_guard_bash =
            self.launch.expected.powershell.is_undecided() && (sets("permissions") || sets("hooks"));
        let checks = sets("sandbox") || may_guard_bash || required && kind != Kind::Settings;
        if checks {
            self.write(OwnRequest::GetSettings.to_json());
        } else if !required {
            return;
        }
        let evidence = Evidence {
            agents_sent: request.object("agents").iter().map(|(name, _)| name.to_string()).collect(),
            ..Evidence::default()
        };
        let step = if checks { Step::Settings } else { Step::Nothing };
        self.gate = Gate::Shut(Box::new(Check { id, kind, required, answer: None, step, evidence }));
    }

    /// Returns whether the answer was one that the gate waited for.
    pub(super) fn gate_takes(&mut self, id: &str, line: &str, answer: &Fields, now: Instant) -> bool {
        let Gate::Shut(check) = &mut self.gate else { return false };
        let (body, refusal) = (answer.object("response"), Failure::refusal_in(answer));
        let outcome = match check.step {
            _ if id.parse() == Ok(check.id) && check.answer.is_none() => {
                check.answer = Some(line.into());
                self.take_own_answer(answer, refusal, now)
            }
            Step::Settings if id == OwnRequest::GetSettings.id() => {
                check.step = Step::Answer;
                check.evidence.settings = answer.raw("response").and_then(|it| verdict::parse(it.get()));
                self.launch.expected.powershell.note_settings(check.evidence.loaded());
                check.evidence.refusal = refusal.map(|refusal| refusal.message);
                Ok(())
            }
            Step::Sandbox if id == OwnRequest::GetSandboxDialog.id() => {
                check.step = Step::Answer;
                check.evidence.sandbox = Some(match body.is_true("enabled") {
                    true => Ok(()),
                    false => Err(body.text("unavailable_reason")),
                });
                Ok(())
            }
            _ => return id.parse() == Ok(check.id),
        };
        match outcome {
            Ok(()) => self.take_next_step(),
            Err(failure) => self.stop(Some(failure), now),
        }
        true
    }

    fn take_own_answer(
        &mut self,
        answer: &Fields,
        refusal: Option<Failure>,
        now: Instant,
    ) -> Result<(), Failure> {
        let Gate::Shut(check) = &mut self.gate else { return Ok(()) };
        let body = answer.object("response");
        match (refusal, check.kind) {
            (Some(refusal), Kind::Settings) if check.required => {
                return Err(Failure::claim_not_applied(&refusal));
            }
            (Some(refusal), Kind::Claim) if check.required => {
                return Err(refusal.with("request", "claim_session"));
            }
            (Some(refusal), _) if check.required => return Err(refusal),
            (Some(_), _) | (None, Kind::Settings) => {}
            (None, Kind::Claim) => {
                self.launch.expected.files.cwd = body.text("cwd");
                check.evidence.take_report(&body.object("initialize"));
            }
            (None, Kind::Initialize) => {
                check.evidence.take_report(&body);
                if let Some(warning) = verdict::of_start(&self.launch.expected, &body)? {
                    self.emit(warning);
                }
                if body.is_true("resumes_deferred_tool") {
                    self.turns.deferred_call_resumed(now);
                }
            }
        }
        Ok(())
    }

    fn take_next_step(&mut self) {
        let Gate::Shut(check) = &mut self.gate else { return };
        match check.step {
            _ if check.answer.is_none() => {}
            Step::Nothing => self.open_gate(),
            Step::Answer if check.evidence.must_deny_powershell(&self.launch.expected) => {
                check.step = Step::Settings;
                let settings = types::json::raw(&check.evidence.deny_powershell());
                self.write(OwnRequest::ApplyFlagSettings { settings }.to_json());
                self.write(OwnRequest::GetSettings.to_json());
            }
            Step::Answer if check.evidence.doubts_sandbox() => {
                check.step = Step::Sandbox;
                self.write(OwnRequest::GetSandboxDialog.to_json());
            }
            Step::Answer => {
                check.step = Step::Files;
                let (rejected, search) =
                    (check.evidence.rejected_files(), self.launch.expected.files.clone());
                self.outputs.push_back(Output::ReadSettings { rejected, search });
            }
            Step::Settings | Step::Sandbox | Step::Files => {}
        }
    }

    pub fn handle_settings_files(&mut self, mut files: Vec<SettingsFile>, now: Instant) {
        let Gate::Shut(check) = &self.gate else { return };
        if check.step != Step::Files || !self.is_live() {
            return;
        }
        // The CLI reports on inline settings under the name of a file that it never writes.
        let inline = self.launch.initialize.get("settings").map(|json| json.get());
        if let Some(json) = inline.or(self.launch.expected.settings_argument.as_deref())
            && let Some(file) =
                files.iter_mut().find(|it| it.contents.is_err() && it.path.contains("claude-settings-"))
        {
            file.contents = Ok(json.into());
        }
        // A spare's agent may be one that its claim brings.
        let is_parked = check.kind == Kind::Initialize && self.launch.expected.awaits_claim;
        let problems = check.evidence.problems(&self.launch.expected, &files, is_parked);
        self.exit_allowance = check.evidence.exit_allowance(&self.launch.expected);
        if self.startup.purpose == Purpose::Inspect {
            self.emit(Event::Inspected { problems });
        } else {
            let (lost, others): (Vec<_>, Vec<_>) = problems.into_iter().partition(|problem| problem.is_guard);
            others.iter().for_each(|problem| self.warn("CLAUDE_SDK_SETTING_IGNORED", problem.to_string()));
            if !lost.is_empty() {
                let list = Vec::from_iter(lost.iter().map(ToString::to_string)).join("\n");
                let message = format!("A guard is not in force, so the agent was stopped. {list}");
                return self.stop(Some(Failure::new(Cause::GuardNotInForce, message)), now);
            }
        }
        self.open_gate();
        self.advance(now);
    }

    fn open_gate(&mut self) {
        let Gate::Shut(check) = std::mem::replace(&mut self.gate, Gate::Open) else { return };
        let line = check.answer.unwrap_or_default();
        let answer = Fields::of(&line).object("response");
        self.startup.is_over = true;
        self.requests.remove(&check.id);
        self.resume_calls(&answer);
        match Failure::refusal_in(&answer) {
            None => self.outputs.push_back(Output::Deliver(Route::Answer, line)),
            failure => self.emit(Event::Rejected { id: check.id, failure }),
        }
    }
}
