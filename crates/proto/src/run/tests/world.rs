//! A run on a simulated clock, with a record of all that it has put out.

use std::time::{Duration, Instant};

use serde_json::value::RawValue;
use serde_json::{Value, json};
use types::json::raw;

use crate::launch::{Launch, MINIMUM_CLI};
use crate::run::{Action, Event, ExitStatus, Failure, Output, Purpose, Route, Run};

pub struct World {
    pub run: Run,
    pub now: Instant,
    pub outputs: Vec<Output>,
    /// The lines that have reached the CLI.
    pub written: Vec<Value>,
    /// Whether it reads its input.
    pub takes_input: bool,
}

pub fn initialize(id: u32) -> Action {
    Action::Initialize { id, fields: raw(&json!({ "subtype": "initialize" })) }
}

pub fn prompt() -> Action {
    Action::Prompt(raw("Go"))
}

pub fn message(uuid: &str) -> Box<RawValue> {
    raw(&json!({ "type": "user", "uuid": uuid }))
}

impl World {
    pub fn new(launch: Launch) -> Self {
        let now = Instant::now();
        let run = Run::new(launch, Purpose::Query, now);
        Self { run, now, outputs: Vec::new(), written: Vec::new(), takes_input: true }
    }

    /// One whose CLI has confirmed its start, and has a whole prompt to answer.
    pub fn prompted(launch: Launch) -> Self {
        let mut world = Self::new(launch);
        world.app(prompt());
        world.start(json!({}), json!({}));
        world
    }

    /// Plays the start, with these fields in the answer to `initialize`, and these settings in effect.
    pub fn start(&mut self, mut report: Value, settings: Value) {
        report["claude_code_version"] = MINIMUM_CLI.into();
        self.app(initialize(0));
        self.answer("0", report);
        self.answer("settings", json!({ "effective": settings }));
        self.act(|run, now| run.handle_settings_files(Vec::new(), now));
    }

    /// Does what the driver does around each thing that happens.
    pub fn act<T>(&mut self, action: impl FnOnce(&mut Run, Instant) -> T) -> T {
        let outcome = action(&mut self.run, self.now);
        while let Some(line) = self.run.poll_write().filter(|_| self.takes_input) {
            self.written.push(serde_json::from_slice(line).expect("a line is JSON"));
            self.run.handle_written(line.len());
        }
        self.outputs.extend(std::iter::from_fn(|| self.run.poll_output()));
        outcome
    }

    pub fn app(&mut self, action: Action) {
        self.act(|run, now| run.handle_action(action, now));
    }

    pub fn print(&mut self, frame: Value) -> Route {
        self.act(|run, now| {
            run.handle_read(now);
            run.handle_line(frame["type"].as_str().unwrap().as_bytes(), frame.to_string().as_bytes(), now)
        })
    }

    pub fn answer(&mut self, id: &str, body: Value) -> Route {
        let response = json!({ "subtype": "success", "request_id": id, "response": body });
        self.print(json!({ "type": "control_response", "response": response }))
    }

    pub fn ask(&mut self, request_id: &str) -> Route {
        let request = json!({ "subtype": "can_use_tool" });
        self.print(json!({ "type": "control_request", "request_id": request_id, "request": request }))
    }

    pub fn state(&mut self, state: &str) -> Route {
        self.print(json!({ "type": "system", "subtype": "session_state_changed", "state": state, "sdk_host_only": true }))
    }

    pub fn tasks(&mut self, count: usize) -> Route {
        let tasks: Vec<Value> = (0..count).map(|id| json!({ "task_id": id.to_string() })).collect();
        self.print(json!({ "type": "system", "subtype": "background_tasks_changed", "tasks": tasks }))
    }

    pub fn result(&mut self) -> Route {
        self.print(json!({ "type": "result", "subtype": "success" }))
    }

    pub fn exit(&mut self, code: i32) {
        self.act(|run, now| run.handle_exit(ExitStatus { exit_code: Some(code), signal: None }, now));
    }

    pub fn close_pipes(&mut self) {
        self.act(|run, now| {
            run.handle_output_end(b"", now);
            run.handle_stderr(None, now);
        });
    }

    /// Lets time pass, and fires each deadline when it falls due.
    pub fn wait(&mut self, time: Duration) {
        let until = self.now + time;
        for _ in 0..100 {
            let Some(due) = self.run.poll_timeout(self.now).filter(|&due| due <= until) else {
                self.now = until;
                return;
            };
            self.now = self.now.max(due);
            self.act(Run::handle_timeout);
        }
        panic!("a deadline keeps firing");
    }

    pub fn has(&self, output: &Output) -> bool {
        self.outputs.contains(output)
    }

    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.outputs
            .iter()
            .filter_map(|output| if let Output::Event(event) = output { Some(event) } else { None })
    }

    /// The failure, if any, of a run that has ended.
    pub fn ending(&self) -> Option<Option<&Failure>> {
        self.events().find_map(|event| {
            if let Event::Ended { failure, .. } = event { Some(failure.as_ref()) } else { None }
        })
    }
}
