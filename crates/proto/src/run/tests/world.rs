//! A protocol on a simulated clock, with a record of all that it has put out.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::launch::Launch;
use crate::run::{Event, ExitStatus, Failure, Order, Output, Protocol, Route};

pub struct World {
    pub protocol: Protocol,
    pub now: Instant,
    pub outputs: Vec<Output>,
}

impl World {
    pub fn new(launch: Launch) -> Self {
        let now = Instant::now();
        Self { protocol: Protocol::new(launch, None, now), now, outputs: Vec::new() }
    }

    /// One whose CLI has shaken hands and has a whole prompt to answer.
    pub fn prompted(launch: Launch) -> Self {
        let mut world = Self::new(launch);
        world.order(Order::Initialize { id: 0, json: "{}".into() });
        world.order(Order::Prompt { json: r#""Go""#.into() });
        world.answer(0, json!({}));
        world
    }

    pub fn act<T>(&mut self, action: impl FnOnce(&mut Protocol, Instant) -> T) -> T {
        let outcome = action(&mut self.protocol, self.now);
        self.outputs.extend(std::iter::from_fn(|| self.protocol.poll_output()));
        outcome
    }

    pub fn order(&mut self, order: Order) {
        self.act(|protocol, now| protocol.handle_order(order, now));
    }

    pub fn print(&mut self, frame: Value) -> Route {
        self.act(|protocol, now| {
            let route = protocol.handle_line(
                frame["type"].as_str().unwrap().as_bytes(),
                frame.to_string().as_bytes(),
                now,
            );
            protocol.handle_bytes(now);
            route
        })
    }

    pub fn answer(&mut self, id: u32, body: Value) -> Route {
        let response = json!({ "subtype": "success", "request_id": id.to_string(), "response": body });
        self.print(json!({ "type": "control_response", "response": response }))
    }

    pub fn ask(&mut self, request_id: &str) -> Route {
        self.print(json!({ "type": "control_request", "request_id": request_id, "request": { "subtype": "can_use_tool" } }))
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
        self.act(|protocol, now| {
            protocol.handle_exit(ExitStatus { exit_code: Some(code), signal: None }, now)
        });
    }

    pub fn close_pipes(&mut self) {
        self.act(|protocol, now| {
            protocol.handle_output_end(b"", now);
            protocol.handle_stderr(None, now);
        });
    }

    /// Lets time pass, and fires each deadline when it falls due.
    pub fn wait(&mut self, time: Duration) {
        let until = self.now + time;
        for _ in 0..100 {
            let Some(due) = self.protocol.poll_timeout(self.now).filter(|&due| due <= until) else {
                self.now = until;
                return;
            };
            self.now = self.now.max(due);
            self.act(Protocol::handle_timeout);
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

    pub fn written(&self) -> impl Iterator<Item = Value> {
        self.outputs.iter().filter_map(|output| match output {
            Output::Write(line) => Some(serde_json::from_str(line).expect("a line is JSON")),
            _ => None,
        })
    }

    /// The failure, if any, of a query that has ended.
    pub fn ending(&self) -> Option<Option<&Failure>> {
        self.events().find_map(|event| {
            if let Event::Ended { failure, .. } = event { Some(failure.as_ref()) } else { None }
        })
    }
}
