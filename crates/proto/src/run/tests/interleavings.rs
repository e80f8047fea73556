//! The app, the CLI and the clock take turns at random. Whatever they do, these rules must hold.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use fastrand::Rng;
use serde_json::{Value, json};

use super::world::World;
use crate::launch::{Launch, Limits, Requirements};
use crate::run::{Event, Order, Output, Reply, Route};

const SEEDS: u64 = 4000;
/// The longest way from a stop to the end: three grace periods, and the drain after a late exit.
const SHUTDOWN_LIMIT: Duration = Duration::from_secs(12);

struct Game {
    world: World,
    rng: Rng,
    requests: u32,
    answers: Vec<u32>,
    streamed: u64,
    /// How often each of the CLI's requests was passed to the app.
    calls: HashMap<String, usize>,
    has_exited: bool,
    pipes_are_closed: bool,
    /// How many outputs there were when the app stopped the query.
    stopped_at: Option<usize>,
}

impl Game {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut rarely = || rng.u8(..5) == 0;
        let launch = Launch {
            requires: Requirements {
                mcp_servers: rarely(),
                settings: rarely(),
                hook_on_failure: rarely(),
                verbatim_prompts: false,
            },
            two_way: !rarely(),
            verbatim_prompts: rarely(),
            limits: Limits { idle_timeout: rarely().then_some(Duration::from_secs(5)), ..Limits::default() },
            ..Launch::default()
        };
        Self {
            world: World::new(launch),
            rng,
            requests: 0,
            answers: Vec::new(),
            streamed: 0,
            calls: HashMap::new(),
            has_exited: false,
            pipes_are_closed: false,
            stopped_at: None,
        }
    }

    fn play(&mut self) {
        for _ in 0..self.rng.usize(1..120) {
            match self.rng.u8(..100) {
                _ if self.world.ending().is_some() => return,
                0..35 => self.app_moves(),
                35..85 if !self.pipes_are_closed => self.cli_moves(),
                35..98 => self.world.wait(Duration::from_millis(1 << self.rng.u8(..13))),
                _ => self.something_ends(),
            }
        }
    }

    fn app_moves(&mut self) {
        let order = match self.rng.u8(..20) {
            0..8 => {
                let id = self.requests;
                self.requests += 1;
                match self.rng.u8(..6) {
                    kind if kind == 0 || id == 0 => Order::Initialize { id, json: "{}".into() },
                    1 => Order::Request { id, json: r#"{"subtype":"interrupt"}"#.into() },
                    _ => Order::Request { id, json: r#"{"subtype":"set_model"}"#.into() },
                }
            }
            8..13 => {
                self.streamed += 1;
                Order::Stream { json: json!({ "type": "user", "serial": self.streamed }).to_string() }
            }
            13 => Order::EndStream,
            _ => {
                let replies = [
                    Reply::Success { json: None },
                    Reply::Error { error: "No".into(), salvage: None },
                    Reply::Silence,
                ];
                Order::Reply { request_id: self.call_id(), reply: self.rng.choice(replies).unwrap() }
            }
        };
        self.world.order(order);
    }

    fn cli_moves(&mut self) {
        let is_live = self.world.protocol.is_live();
        let request_id = self.call_id();
        let expected = |route| if is_live { route } else { Route::Ignore };
        match self.rng.u8(..12) {
            0..4 => self.cli_answers(),
            4 | 5 => {
                if self.world.ask(&request_id) == Route::Call {
                    assert!(is_live, "a callback runs after the stop");
                    *self.calls.entry(request_id).or_default() += 1;
                }
            }
            6 => _ = self.world.print(json!({ "type": "control_cancel_request", "request_id": request_id })),
            7 => _ = self.world.state(self.rng.choice(["idle", "running", "requires_action"]).unwrap()),
            8 => assert_eq!(self.world.tasks(self.rng.usize(..2)), expected(Route::Message)),
            9 => assert_eq!(self.world.result(), expected(Route::Result)),
            // A message is routed as it is read, and never held back, which is what keeps their order.
            _ => assert_eq!(self.world.print(json!({ "type": "assistant" })), expected(Route::Message)),
        }
    }

    /// Answers one of the requests that it was sent, perhaps for the second time.
    fn cli_answers(&mut self) {
        let ids: Vec<u32> =
            self.world.written().filter_map(|line| line["request_id"].as_str()?.parse().ok()).collect();
        let Some(id) = self.rng.choice(ids) else { return };
        let route = if self.rng.u8(..10) == 0 {
            let response = json!({ "subtype": "error", "request_id": id.to_string(), "error": "No" });
            self.world.print(json!({ "type": "control_response", "response": response }))
        } else {
            let yes = self.rng.u8(..10) > 0;
            let body = json!({ "mcp_servers_applied": yes, "settings_applied": yes, "hook_on_failure_supported": yes });
            self.world.answer(id, body)
        };
        self.answers.extend((route == Route::Answer).then_some(id));
    }

    fn something_ends(&mut self) {
        match self.rng.u8(..4) {
            0 => self.stop(),
            1 if !std::mem::replace(&mut self.has_exited, true) => self.world.exit(self.rng.i32(0..2)),
            2 if !std::mem::replace(&mut self.pipes_are_closed, true) => self.world.close_pipes(),
            _ => self.world.act(|protocol, now| protocol.handle_input_error("EPIPE".into(), now)),
        }
    }

    fn stop(&mut self) {
        self.world.order(Order::Stop);
        self.stopped_at.get_or_insert(self.world.outputs.len());
    }

    fn call_id(&mut self) -> String {
        format!("call_{}", self.rng.u8(..4))
    }

    fn check(&self) {
        let outputs = &self.world.outputs;
        let endings = self.world.events().filter(|event| matches!(event, Event::Ended { .. })).count();
        assert_eq!(endings, 1, "a query ends once");
        assert!(
            matches!(outputs.last(), Some(Output::Event(Event::Ended { .. }))),
            "nothing follows the end"
        );
        assert!(self.has_exited || self.world.has(&Output::Kill), "a process that stays is killed");

        let rejected = self.world.events().filter_map(|event| match event {
            Event::Rejected { id, .. } => Some(*id),
            _ => None,
        });
        let mut settled: Vec<u32> = rejected.chain(self.answers.iter().copied()).collect();
        settled.sort_unstable();
        assert_eq!(settled, (0..self.requests).collect::<Vec<_>>(), "each request settles exactly once");

        let written: Vec<Value> = self.world.written().collect();
        let serials: Vec<u64> = written.iter().filter_map(|line| line["serial"].as_u64()).collect();
        assert_eq!(
            serials,
            (1..=serials.len() as u64).collect::<Vec<_>>(),
            "prompts keep their order, with no gap"
        );
        let mut sent = HashSet::new();
        assert!(written.iter().filter_map(|line| line["request_id"].as_str()).all(|id| sent.insert(id)));
        for (id, &calls) in &self.calls {
            let replies = written.iter().filter(|line| line["response"]["request_id"] == id.as_str()).count();
            assert!(replies <= calls, "a call has one reply at most");
        }

        let closed_at =
            outputs.iter().position(|output| *output == Output::CloseInput).expect("input closes");
        let is_silent_from =
            |at: usize| !outputs[at..].iter().any(|output| matches!(output, Output::Write(_)));
        assert!(
            is_silent_from(closed_at) && self.stopped_at.is_none_or(is_silent_from),
            "a write comes too late"
        );
    }
}

#[test]
fn every_interleaving_settles_and_shuts_down() {
    let (mut answers, mut calls) = (0, 0);
    for seed in 0..SEEDS {
        let played = std::panic::catch_unwind(|| {
            let mut game = Game::new(seed);
            game.play();
            if game.world.ending().is_none() {
                game.stop();
                game.world.wait(SHUTDOWN_LIMIT);
            }
            game.check();
            (game.answers.len(), game.calls.len())
        });
        let counts = played.unwrap_or_else(|_| panic!("seed {seed} broke a rule"));
        (answers, calls) = (answers + counts.0, calls + counts.1);
    }
    assert!(answers > SEEDS as usize && calls > SEEDS as usize, "the games end too soon to prove much");
}
