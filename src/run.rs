//! JavaScript's handle on one run of the CLI.

use std::time::Duration;

use agent::node::{self, BatchSink, Cli, Input, Receiver, RemoteHandle, Sender, Setup};
use napi::bindgen_prelude::Uint8ArraySlice;
use napi::{Error, Result};
use napi_derive::napi;
use process::PidHandle;
use proto::run::{Action, ExitStatus, Purpose, Reply};
use serde_json::value::RawValue;

use super::hub::Hub;
use super::launch::LaunchPlan;

#[napi(object, object_to_js = false)]
pub struct RunSetup {
    /// Whether the app starts the process, and JavaScript feeds its streams in.
    pub remote: bool,
    /// The pid of that process, if it is the CLI itself and a child of this one.
    pub own_child: Option<u32>,
    pub forwards_stderr: bool,
    /// Whether the prompt comes later.
    pub warm_up: bool,
    pub initialize_timeout_ms: Option<f64>,
    pub inspects: bool,
}

/// It takes actions before it has started. When it is collected, as it is when its thread ends, the run stops.
#[napi]
pub struct RunHandle {
    inputs: Sender,
    unstarted: Option<(Receiver, BatchSink)>,
    pid: Option<PidHandle>,
    remote: Option<RemoteHandle>,
}

#[napi]
impl RunHandle {
    /// `id` marks this run's part of each batch.
    #[napi(constructor, catch_unwind)]
    pub fn new(hub: &Hub, id: u32) -> Self {
        let (inputs, receiver) = node::channel();
        Self { inputs, unstarted: Some((receiver, hub.batcher.sink(id))), pid: None, remote: None }
    }

    #[napi(catch_unwind)]
    pub fn start(&mut self, plan: &LaunchPlan, setup: RunSetup) -> Result<()> {
        let (inputs, sink) =
            self.unstarted.take().ok_or_else(|| Error::from_reason("It has already started"))?;
        let mut launch = plan.launch.clone();
        let command = std::mem::take(&mut launch.command);
        let limit = |ms: f64| Duration::try_from_secs_f64(ms / 1000.0).unwrap_or(Duration::MAX);
        let purpose = match setup {
            RunSetup { inspects: true, .. } => Purpose::Inspect,
            RunSetup { warm_up: true, .. } => Purpose::WarmUp(setup.initialize_timeout_ms.map(limit)),
            _ => Purpose::Query,
        };
        let cli = if setup.remote {
            let (remote, handle) = node::remote(sink.clone(), setup.own_child.and_then(process::adopt));
            self.remote = Some(handle);
            Cli::Remote(remote)
        } else {
            let spawning = process::spawn(command);
            self.pid = Some(spawning.pid_handle());
            Cli::Spawned(spawning)
        };
        Ok(node::start(Setup { launch, purpose, cli, forwards_stderr: setup.forwards_stderr }, inputs, sink)?)
    }

    /// Waits for the spawn, which takes about a millisecond.
    #[napi(catch_unwind)]
    pub fn pid(&self) -> Option<u32> {
        self.pid.as_ref()?.wait()
    }

    #[napi(catch_unwind)]
    pub fn initialize(&self, id: u32, fields: String) -> Result<()> {
        raw(fields).map(|fields| self.inputs.act(Action::Initialize { id, fields }))
    }

    #[napi(catch_unwind)]
    pub fn request(&self, id: u32, body: String, required: bool) -> Result<()> {
        raw(body).map(|body| self.inputs.act(Action::Request { id, body, required }))
    }

    #[napi(catch_unwind)]
    pub fn prompt(&self, text: String) -> Result<()> {
        raw(text).map(|text| self.inputs.act(Action::Prompt(text)))
    }

    #[napi(catch_unwind)]
    pub fn message(&self, message: String) -> Result<()> {
        raw(message).map(|message| self.inputs.act(Action::Message(message)))
    }

    #[napi(catch_unwind)]
    pub fn turn(&self, uuid: String, message: String) -> Result<()> {
        raw(message).map(|message| self.inputs.act(Action::Turn { uuid, message }))
    }

    #[napi(catch_unwind)]
    pub fn environment(&self, variables: String) -> Result<()> {
        raw(variables).map(|variables| self.inputs.act(Action::Environment(variables)))
    }

    #[napi(catch_unwind)]
    pub fn end_stream(&self) {
        self.inputs.act(Action::EndStream);
    }

    #[napi(catch_unwind)]
    pub fn reply(&self, request_id: String, answer: Option<String>) -> Result<()> {
        let reply = Reply::Answer(answer.map(raw).transpose()?);
        self.inputs.act(Action::Reply { request_id, reply });
        Ok(())
    }

    #[napi(catch_unwind)]
    pub fn reply_error(&self, request_id: String, error: String) {
        self.inputs.act(Action::Reply { request_id, reply: Reply::Error(error) });
    }

    #[napi(catch_unwind)]
    pub fn reply_nothing(&self, request_id: String) {
        self.inputs.act(Action::Reply { request_id, reply: Reply::Silence });
    }

    #[napi(catch_unwind)]
    pub fn expect_calls(&self) {
        self.inputs.act(Action::ExpectCalls);
    }

    #[napi(catch_unwind)]
    pub fn read(&self, bytes: f64) {
        self.inputs.act(Action::Read(bytes as usize));
    }

    #[napi(catch_unwind)]
    pub fn saved(&self, bytes: f64) {
        self.inputs.act(Action::Saved(bytes as usize));
    }

    #[napi(catch_unwind)]
    pub fn abandon(&self) {
        self.inputs.act(Action::Abandon);
    }

    #[napi(catch_unwind)]
    pub fn stop(&self) {
        self.inputs.act(Action::Stop);
    }

    #[napi(catch_unwind)]
    pub fn remote_output(&self, chunk: Uint8ArraySlice) {
        if let Some(stdout) = self.remote.as_ref().and_then(|remote| remote.stdout.as_ref()) {
            _ = stdout.send(chunk.to_vec().into());
        }
    }

    #[napi(catch_unwind)]
    pub fn remote_output_ended(&mut self) {
        self.remote.iter_mut().for_each(|remote| remote.stdout = None);
    }

    #[napi(catch_unwind)]
    pub fn remote_stderr(&self, tail: Uint8ArraySlice) {
        self.inputs.send(Input::Stderr(tail.to_vec()));
    }

    #[napi(catch_unwind)]
    pub fn remote_written(&self) {
        self.remote.iter().for_each(|remote| _ = remote.written.send(()));
    }

    #[napi(catch_unwind)]
    pub fn remote_input_failed(&self, error: String) {
        self.inputs.send(Input::StdinError(error));
    }

    #[napi(catch_unwind)]
    pub fn remote_failed(&self, message: String, code: Option<String>) {
        self.inputs.send(Input::ProcessError { message, code });
    }

    #[napi(catch_unwind)]
    pub fn remote_exited(&mut self, exit_code: Option<i32>, signal: Option<String>) {
        if let Some(exit) = self.remote.as_mut().and_then(|remote| remote.exit.take()) {
            _ = exit.send(ExitStatus { exit_code, signal });
        }
    }
}

fn raw(json: String) -> Result<Box<RawValue>> {
    RawValue::from_string(json).map_err(|error| Error::from_reason(error.to_string()))
}
