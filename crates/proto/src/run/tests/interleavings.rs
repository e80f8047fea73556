//! The app, the CLI and the clock take turns at random. Whatever they do, the rules asserted here must hold.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use fastrand::Rng;
use serde_json::{Value, json};
use types::json::raw;

use super::world::{World, initialize};
use crate::launch::{Launch, Limits, MINIMUM_CLI};
use crate::run::{Action, Event, Output, Reply, Route, Run};

const SEEDS: u64 = 3000;
/// The longest way from a stop to the end: three grace periods, and the drain after a late exit.
const SHUTDOWN_LIMIT: Duration = Duration::from_secs(12);
/// Small, so that games reach them.
const OUTPUT_LIMIT: usize = 600;
const INPUT_LIMIT: usize = 2500;
const LONGEST_LINE: usize = 400;

#[derive(Default)]
struct Tally {
    prompts: usize,
    interrupts: usize,
    answers: usize,
    calls: usize,
    lost_guards: usize,
    pauses: usize,
    overflows: usize,
}

struct Game {
    world: World,
    rng: Rng,
    /// Whether prompts come as turns of their own, as a client's do, or as a stream.
    takes_turns: bool,
    requests: u32,
    prompts: u64,
    answers: Vec<u32>,
    /// How often each of the CLI's requests was passed to the app.
    calls: HashMap<String, usize>,
    /// The app's own count of the messages in its memory.
    unread: usize,
    cli: Cli,
    has_exited: bool,
    pipes_are_closed: bool,
}

/// What the CLI knows, from the lines that reached it and its own answers.
#[derive(Default)]
struct Cli {
    lines_read: usize,
    unanswered: Vec<(String, String)>,
    /// Requests that set guards, and checks of them, for which it has yet to give a good answer.
    unconfirmed: HashSet<String>,
    has_started: bool,
    prompts: u64,
    in_turn: Option<String>,
    interrupts: usize,
}

impl Game {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let idle_timeout = (rng.u8(..5) == 0).then_some(Duration::from_secs(5));
        let limits = Limits { idle_timeout, ..Limits::default() };
        let mut world = World::new(Launch { two_way: rng.u8(..5) > 0, limits, ..Launch::default() });
        (world.run.flow.limit, world.run.input.limit) = (OUTPUT_LIMIT, INPUT_LIMIT);
        Self {
            world,
            takes_turns: rng.bool(),
            rng,
            requests: 0,
            prompts: 0,
            answers: Vec::new(),
            calls: HashMap::new(),
            unread: 0,
            cli: Cli::default(),
            has_exited: false,
            pipes_are_closed: false,
        }
    }

    fn play(&mut self) {
        for _ in 0..self.rng.usize(1..200) {
            let may_read = self.world.act(|run, now| run.poll_read(false, now));
            match self.rng.u8(..200) {
                _ if self.world.ending().is_some() => return,
                0..60 => self.app_moves(),
                60..160 if may_read && !self.pipes_are_closed => self.cli_moves(),
                60..180 => self.world.act(|run, now| run.handle_settings_files(Vec::new(), now)),
                180..184 => self.world.takes_input = self.rng.u8(..4) > 0,
                184..198 => self.world.wait(Duration::from_millis(1 << self.rng.u8(..13))),
                _ => self.something_ends(),
            }
            self.check_what_the_cli_got();
            self.check_memory();
        }
    }

    fn app_moves(&mut self) {
        let action = match self.rng.u8(..30) {
            0..10 => {
                let id = self.requests;
                self.requests += 1;
                let body = match self.rng.u8(..8) {
                    0..4 => json!({ "subtype": "interrupt", "after": self.prompts }),
                    4 => json!({ "subtype": "apply_flag_settings", "settings": { "sandbox": {} } }),
                    _ => json!({ "subtype": "set_model" }),
                };
                if id == 0 {
                    initialize(id)
                } else {
                    Action::Request { id, body: raw(&body), required: false }
                }
            }
            10..18 => {
                self.prompts += 1;
                let (uuid, text) = (self.prompts.to_string(), "x".repeat(self.rng.usize(..300)));
                let message = raw(&json!({ "type": "user", "uuid": uuid, "text": text }));
                if self.takes_turns { Action::Turn { uuid, message } } else { Action::Message(message) }
            }
            18 => Action::EndStream,
            19..22 => {
                let bytes = self.rng.usize(..=self.unread);
                self.unread -= bytes;
                Action::Read(bytes)
            }
            _ => {
                let reply = self.rng.choice([Reply::Answer(None), Reply::Error("No".into()), Reply::Silence]);
                Action::Reply { request_id: self.call_id(), reply: reply.unwrap() }
            }
        };
        self.world.app(action);
    }

    fn cli_moves(&mut self) {
        let request_id = self.call_id();
        match self.rng.u8(..16) {
            0..7 => self.cli_answers(),
            7 | 8 => {
                if self.world.ask(&request_id) == Route::Call {
                    assert!(self.world.run.is_live(), "a callback runs after the stop");
                    *self.calls.entry(request_id).or_default() += 1;
                }
            }
            9 => self.print(json!({ "type": "control_cancel_request", "request_id": request_id })),
            10 => _ = self.world.state(self.rng.choice(["idle", "running", "requires_action"]).unwrap()),
            11 | 12 => {
                let Some(uuid) = self.cli.in_turn.take() else { return };
                self.print(json!({ "type": "command_lifecycle", "command_uuid": uuid, "state": "started" }));
                self.print(json!({ "type": "result", "user_message_uuids": [uuid] }));
            }
            _ => {
                self.print(json!({ "type": "assistant", "text": "x".repeat(self.rng.clone().usize(..300)) }))
            }
        }
    }

    fn print(&mut self, frame: Value) {
        let (bytes, must_spill) = (frame.to_string().len(), self.world.act(Run::handle_read));
        if self.world.print(frame).is_message() && !must_spill {
            self.unread += bytes;
        }
    }

    /// Answers any one of its requests, now and then in a way that must not count as a confirmation.
    fn cli_answers(&mut self) {
        let Some(index) = self.rng.choice(0..self.cli.unanswered.len()) else { return };
        let (id, subtype) = self.cli.unanswered.remove(index);
        let is_good = self.rng.u8(..12) > 0;
        let route = match subtype.as_str() {
            _ if is_good => {
                self.world.answer(&id, json!({ "claude_code_version": MINIMUM_CLI, "enabled": true }))
            }
            "initialize" if self.rng.bool() => {
                self.world.answer(&id, json!({ "claude_code_version": "2.0.999" }))
            }
            "get_settings" if self.rng.bool() => {
                let error = json!({ "effective": { "sandbox": { "enabled": true } } });
                self.cli.unconfirmed.insert("sandbox".into());
                self.cli.unconfirmed.remove(&id);
                self.world.answer(&id, error)
            }
            _ => {
                let response = json!({ "subtype": "error", "request_id": id, "error": "No" });
                self.world.print(json!({ "type": "control_response", "response": response }))
            }
        };
        // An app that is told of a refused change knows where it stands.
        if is_good || subtype == "apply_flag_settings" {
            self.cli.unconfirmed.remove(&id);
        }
        self.answers.extend(id.parse::<u32>().ok().filter(|_| route == Route::Answer));
    }

    fn something_ends(&mut self) {
        match self.rng.u8(..4) {
            0 => self.world.app(Action::Stop),
            1 if !std::mem::replace(&mut self.has_exited, true) => self.world.exit(self.rng.i32(0..2)),
            2 if !std::mem::replace(&mut self.pipes_are_closed, true) => self.world.close_pipes(),
            _ => self.world.act(|run, now| run.handle_input_error("EPIPE".into(), now)),
        }
    }

    fn call_id(&mut self) -> String {
        format!("call_{}", self.rng.u8(..4))
    }

    fn check_what_the_cli_got(&mut self) {
        let cli = &mut self.cli;
        for line in &self.world.written[cli.lines_read..] {
            if line["type"] == "user" {
                assert!(cli.has_started && cli.unconfirmed.is_empty(), "a prompt precedes a confirmed guard");
                cli.prompts += 1;
                assert_eq!(line["uuid"], cli.prompts.to_string(), "prompts keep their order, with no gap");
                let overlaps = cli.in_turn.replace(cli.prompts.to_string()).is_some();
                assert!(!(self.takes_turns && overlaps), "a turn has the CLI to itself");
            }
            let (Some(id), Some(subtype)) =
                (line["request_id"].as_str(), line["request"]["subtype"].as_str())
            else {
                continue;
            };
            cli.unanswered.push((id.into(), subtype.into()));
            cli.has_started |= subtype == "initialize";
            if matches!(subtype, "initialize" | "apply_flag_settings" | "get_settings") {
                cli.unconfirmed.insert(id.into());
            }
            if let Some(after) = line["request"]["after"].as_u64() {
                cli.interrupts += 1;
                // A client's interrupt is for the turn that is going on, and passes those that wait for it.
                let passes_queue = self.takes_turns && cli.prompts > 0;
                assert!(cli.prompts >= after || passes_queue, "an interrupt overtakes its prompt");
            }
        }
        cli.lines_read = self.world.written.len();
    }

    fn check_memory(&self) {
        let run = &self.world.run;
        assert!(self.unread <= OUTPUT_LIMIT + LONGEST_LINE, "unread messages are bounded");
        let unwritten = run.input.bytes + run.queued_bytes;
        assert!(unwritten <= INPUT_LIMIT + LONGEST_LINE, "unwritten input is bounded");
    }

    fn check_ending(&self, tally: &mut Tally) {
        let World { outputs, written, .. } = &self.world;
        let endings = self.world.events().filter(|event| matches!(event, Event::Ended { .. })).count();
        assert_eq!(endings, 1, "a run ends once");
        let mut later =
            outputs.iter().skip_while(|it| !matches!(it, Output::Event(Event::Ended { .. }))).skip(1);
        assert!(later.all(|it| matches!(it, Output::Event(Event::Paused { .. }))), "nothing follows the end");
        assert!(self.has_exited || self.world.has(&Output::Kill), "a process that stays is killed");
        assert!(self.world.has(&Output::CloseInput), "input closes");

        let mut settled = self.settled();
        settled.sort_unstable();
        assert!(settled.windows(2).all(|pair| pair[0] != pair[1]), "no request settles twice");
        for (id, &calls) in &self.calls {
            let replies = written.iter().filter(|line| line["response"]["request_id"] == id.as_str()).count();
            assert!(replies <= calls, "a call has one reply at most");
        }

        let failure = self.world.ending().flatten().map_or("", |failure| &failure.message);
        tally.prompts += self.cli.prompts as usize;
        tally.interrupts += self.cli.interrupts;
        tally.answers += settled.len();
        tally.calls += self.calls.len();
        tally.lost_guards += usize::from(failure.contains("guard"));
        tally.overflows += usize::from(failure.contains("unread"));
        tally.pauses += usize::from(self.world.events().any(|event| matches!(event, Event::Paused { .. })));
    }

    fn settled(&self) -> Vec<u32> {
        let others = self.world.outputs.iter().filter_map(|output| match output {
            Output::Event(Event::Rejected { id, .. }) => Some(*id),
            Output::Deliver(Route::Answer, line) => {
                serde_json::from_str::<Value>(line).ok()?["response"]["request_id"].as_str()?.parse().ok()
            }
            _ => None,
        });
        others.chain(self.answers.iter().copied()).collect()
    }

    /// With a CLI that answers all it is asked, each request has its own outcome. Otherwise the run must end,
    /// which settles those that are left.
    fn check_that_requests_settle(&mut self) {
        self.world.takes_input = true;
        for _ in 0..400 {
            self.world.act(|run, now| run.handle_settings_files(Vec::new(), now));
            self.check_what_the_cli_got();
            if !self.pipes_are_closed && self.world.ending().is_none() {
                self.cli_answers();
            }
        }
        if self.settled().len() < self.requests as usize {
            self.world.act(|run, now| run.poll_read(false, now));
            self.world.wait(SHUTDOWN_LIMIT * 2);
            assert!(self.world.ending().is_some(), "a request is left open for good");
        }
    }
}

#[test]
fn every_interleaving_keeps_the_rules() {
    let mut tally = Tally::default();
    for seed in 0..SEEDS {
        let played = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            let mut game = Game::new(seed);
            game.play();
            game.check_that_requests_settle();
            game.world.app(Action::Stop);
            game.world.wait(SHUTDOWN_LIMIT);
            game.check_ending(&mut tally);
        }));
        assert!(played.is_ok(), "seed {seed} broke a rule");
    }
    let Tally { prompts, interrupts, answers, calls, lost_guards, pauses, overflows } = tally;
    let counts = [prompts, interrupts, answers, calls, lost_guards, pauses, overflows];
    assert!(counts.iter().all(|&count| count > 50), "the games reach too little to prove much: {counts:?}");
}
