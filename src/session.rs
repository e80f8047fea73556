//! JavaScript's handle on one running query.

use std::time::Duration;

use agent::{Input, Query, RemoteFeed, Source};
use napi::Result;
use napi::bindgen_prelude::Uint8ArraySlice;
use napi_derive::napi;
use process::PidHandle;
use proto::run::{ExitStatus, Order, Reply, WarmUp};
use tokio::sync::mpsc::UnboundedSender;

use super::hub::Hub;
use super::launch::LaunchPlan;

#[napi(object, object_to_js = false)]
pub struct SessionSetup {
    pub id: u32,
    /// Whether the app starts the process, and JavaScript feeds its streams in.
    pub remote: bool,
    /// The pid of that process, if it is the CLI itself and a child of this one.
    pub own_child: Option<u32>,
    pub forwards_stderr: bool,
    /// Whether the caller waits for the answer to `initialize`.
    pub warm_up: bool,
    pub initialize_timeout_ms: Option<f64>,
}

/// Reading pauses when the app has this much of one query's messages yet to take.
#[napi(catch_unwind)]
pub fn max_backlog_bytes() -> u32 {
    agent::MAX_UNCONSUMED_BYTES as u32
}

/// When this is collected, as it is when its thread ends, the query stops.
#[napi]
pub struct Session {
    inputs: UnboundedSender<Input>,
    pid: Option<PidHandle>,
    feed: Option<RemoteFeed>,
}

#[napi]
impl Session {
    /// Uses up the plan.
    #[napi(constructor, catch_unwind)]
    pub fn new(hub: &Hub, plan: &mut LaunchPlan, setup: SessionSetup) -> Result<Self> {
        let mut launch = std::mem::take(&mut plan.launch);
        let warm_up = setup.warm_up.then(|| match setup.initialize_timeout_ms {
            None => WarmUp::Default,
            Some(ms) => WarmUp::Within(Duration::try_from_secs_f64(ms / 1000.0).unwrap_or(Duration::MAX)),
        });
        let (source, pid, feed) = if setup.remote {
            let (remote, feed) = agent::remote(setup.own_child.and_then(process::adopt));
            (Source::Remote(remote), None, Some(feed))
        } else {
            let spawning = process::spawn(std::mem::take(&mut launch.command));
            let pid = spawning.pid_handle();
            (Source::Spawned(spawning), Some(pid), None)
        };
        let query = Query { id: setup.id, launch, source, warm_up, forwards_stderr: setup.forwards_stderr };
        Ok(Self { inputs: agent::start(query, &hub.outbox)?, pid, feed })
    }

    /// Waits for the spawn, which takes about a millisecond.
    #[napi(catch_unwind)]
    pub fn pid(&self) -> Option<u32> {
        self.pid.as_ref()?.wait()
    }

    #[napi(catch_unwind)]
    pub fn initialize(&self, id: u32, json: String) {
        self.order(Order::Initialize { id, json });
    }

    #[napi(catch_unwind)]
    pub fn request(&self, id: u32, json: String) {
        self.order(Order::Request { id, json });
    }

    #[napi(catch_unwind)]
    pub fn prompt(&self, json: String) {
        self.order(Order::Prompt { json });
    }

    #[napi(catch_unwind)]
    pub fn stream(&self, json: String) {
        self.order(Order::Stream { json });
    }

    #[napi(catch_unwind)]
    pub fn end_stream(&self) {
        self.order(Order::EndStream);
    }

    #[napi(catch_unwind)]
    pub fn reply(&self, request_id: String, json: Option<String>) {
        self.order(Order::Reply { request_id, reply: Reply::Success { json } });
    }

    #[napi(catch_unwind)]
    pub fn reply_error(&self, request_id: String, error: String, salvage: Option<String>) {
        self.order(Order::Reply { request_id, reply: Reply::Error { error, salvage } });
    }

    #[napi(catch_unwind)]
    pub fn reply_nothing(&self, request_id: String) {
        self.order(Order::Reply { request_id, reply: Reply::Silence });
    }

    /// Says that the CLI may now call back, though the options gave it no cause to.
    #[napi(catch_unwind)]
    pub fn expect_calls(&self) {
        self.order(Order::ExpectCalls);
    }

    #[napi(catch_unwind)]
    pub fn stop(&self) {
        self.order(Order::Stop);
    }

    #[napi(catch_unwind)]
    pub fn consumed(&self, bytes: f64) {
        self.send(Input::Consumed(bytes as usize));
    }

    #[napi(catch_unwind)]
    pub fn remote_output(&self, chunk: Uint8ArraySlice) {
        if let Some(stdout) = self.feed.as_ref().and_then(|feed| feed.stdout.as_ref()) {
            _ = stdout.send(chunk.to_vec().into());
        }
    }

    #[napi(catch_unwind)]
    pub fn remote_output_ended(&mut self) {
        self.feed.iter_mut().for_each(|feed| feed.stdout = None);
    }

    #[napi(catch_unwind)]
    pub fn remote_stderr(&self, tail: Uint8ArraySlice) {
        self.send(Input::Stderr(tail.to_vec()));
    }

    #[napi(catch_unwind)]
    pub fn remote_written(&self) {
        self.feed.iter().for_each(|feed| _ = feed.written.send(()));
    }

    #[napi(catch_unwind)]
    pub fn remote_input_failed(&self, error: String) {
        self.send(Input::StdinError(error));
    }

    #[napi(catch_unwind)]
    pub fn remote_failed(&self, message: String, code: Option<String>) {
        self.send(Input::ProcessError { message, code });
    }

    #[napi(catch_unwind)]
    pub fn remote_exited(&mut self, exit_code: Option<i32>, signal: Option<String>) {
        if let Some(exit) = self.feed.as_mut().and_then(|feed| feed.exit.take()) {
            _ = exit.send(ExitStatus { exit_code, signal });
        }
    }

    fn order(&self, order: Order) {
        self.send(Input::Order(order));
    }

    /// Once the query has ended nobody listens, which JavaScript is about to learn.
    fn send(&self, input: Input) {
        _ = self.inputs.send(input);
    }
}
