//! The task that serves one [`Query`](super::Query) on the app's runtime: callbacks, prompts and answers.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;

use futures::{FutureExt, StreamExt};
use proto::run::{Action, Cause, Event, Failure, Reply, Route, type_of};
use serde::Deserialize;
use serde_json::json;
use serde_json::value::RawValue;
use tape::Rejected;
use tokio::sync::{mpsc, oneshot};
use tokio::task::AbortHandle;
use types::json::raw;
use types::options::Callback;

use super::{Callbacks, Prompt, parse};
use crate::driver::Sender;
use crate::sink::{DriverEvent, LineWriter, Notice, Sink};

type Answer = oneshot::Sender<Result<(), Failure>>;

pub enum Item {
    Line(Route, Vec<u8>),
    Notice(Notice),
    Request(Box<RawValue>, Answer),
    Dropped,
}

impl Sink for mpsc::UnboundedSender<Item> {
    fn writer(&self) -> impl LineWriter {
        self
    }

    fn notify(&self, notice: Notice) {
        _ = self.send(Item::Notice(notice));
    }
}

impl LineWriter for &mpsc::UnboundedSender<Item> {
    fn write(&mut self, line: &[u8], choose: impl FnOnce(&[u8]) -> Route) -> Result<(), Rejected> {
        let route = choose(type_of(line).ok_or(Rejected::NotJson)?.as_bytes());
        _ = self.send(Item::Line(route, line.into()));
        Ok(())
    }
}

pub struct Dispatcher {
    run: Sender,
    callbacks: Callbacks,
    hooks: HashMap<String, Callback>,
    messages: mpsc::UnboundedSender<Result<Vec<u8>, Failure>>,
    requests: HashMap<u32, Answer>,
    last_id: u32,
    calls: HashMap<String, AbortHandle>,
}

/// The part of a control frame that says what it belongs to.
#[derive(Deserialize)]
struct Envelope {
    request_id: Option<String>,
    response: Option<Response>,
}

#[derive(Deserialize)]
struct Response {
    request_id: String,
}

pub fn closed() -> Failure {
    Failure::new(Cause::QueryClosed, "Query closed before response received")
}

impl Dispatcher {
    pub fn new(
        run: Sender,
        callbacks: Callbacks,
        hooks: Vec<(String, Callback)>,
        messages: mpsc::UnboundedSender<Result<Vec<u8>, Failure>>,
    ) -> Self {
        let hooks = hooks.into_iter().collect();
        Self { run, callbacks, hooks, messages, requests: HashMap::new(), last_id: 0, calls: HashMap::new() }
    }

    pub async fn serve(mut self, prompt: Prompt, mut items: mpsc::UnboundedReceiver<Item>) {
        self.run.act(Action::Initialize { id: 0, fields: raw(&json!({})) });
        let (mut stream, mut may_pull) = match prompt {
            Prompt::Stream(stream) => (stream, true),
            Prompt::Text(text) => {
                self.run.act(Action::Prompt(raw(&text)));
                (futures::stream::pending().boxed(), false)
            }
        };
        let (mut failure, mut is_live) = (None, true);
        loop {
            let item = tokio::select! {
                // A message that is ready goes before an interrupt.
                biased;
                message = stream.next(), if may_pull => {
                    may_pull = false;
                    self.run.act(message.map_or(Action::EndStream, |message| Action::Message(raw(&message))));
                    continue;
                }
                item = items.recv() => item.unwrap_or(Item::Dropped),
            };
            match item {
                Item::Line(route, line) => self.take_line(route, line),
                Item::Request(body, answer) if is_live => {
                    self.last_id += 1;
                    self.requests.insert(self.last_id, answer);
                    self.run.act(Action::Request { id: self.last_id, body, required: false });
                }
                Item::Notice(Notice::Run(event)) => match event {
                    Event::Rejected { id, failure } => self.settle(id, Err(failure.unwrap_or_else(closed))),
                    Event::Cancelled { request_id } => self.cancel(request_id),
                    Event::Written => may_pull = true,
                    Event::Warning { message, .. } => log::warn!("{message}"),
                    Event::Stopping { failure: cause, .. } | Event::Ended { failure: cause, .. } => {
                        (failure, is_live, may_pull) = (cause, false, false);
                        self.release(failure.as_ref());
                    }
                    _ => {}
                },
                Item::Notice(Notice::Driver(DriverEvent::Drained { failure: loss })) => {
                    return loss
                        .or(failure)
                        .into_iter()
                        .for_each(|failure| _ = self.messages.send(Err(failure)));
                }
                Item::Dropped => return self.release(None),
                Item::Request(..) | Item::Notice(_) => {}
            }
        }
    }

    fn take_line(&mut self, route: Route, line: Vec<u8>) {
        let envelope = || serde_json::from_slice::<Envelope>(&line).ok();
        match route {
            Route::Answer => {
                let id = envelope().and_then(|frame| frame.response?.request_id.parse().ok());
                self.settle(id.unwrap_or_default(), Ok(()));
            }
            // No callback starts once the query is dropped.
            Route::Call if !self.messages.is_closed() => {
                self.call(envelope().and_then(|frame| frame.request_id).unwrap_or_default(), &line);
            }
            Route::Mirror => self.run.act(Action::Saved(line.len())),
            _ if route.is_message() => _ = self.messages.send(Ok(line)),
            _ => {}
        }
    }

    fn call(&mut self, request_id: String, line: &[u8]) {
        let mut request = parse(&String::from_utf8_lossy(line))
            .map(|mut frame| frame["request"].take())
            .unwrap_or_default();
        let hook = request["callback_id"].as_str().and_then(|id| self.hooks.get(id));
        let (handler, input) = match (hook, &self.callbacks.can_use_tool) {
            (Some(&Callback(index)), _) => {
                (self.callbacks.hooks[index as usize].2.clone(), request["input"].take())
            }
            (None, Some(decide)) if request["subtype"] == "can_use_tool" => (decide.clone(), request),
            _ => {
                let reply = match request["subtype"].as_str() {
                    Some("elicitation") => Reply::Answer(Some(raw(&json!({ "action": "decline" })))),
                    _ => Reply::Error("No callback can take this request".into()),
                };
                return self.run.act(Action::Reply { request_id, reply });
            }
        };
        let (run, id) = (self.run.clone(), request_id.clone());
        let task = tokio::spawn(async move {
            let outcome = AssertUnwindSafe(async { handler(input).await }).catch_unwind().await;
            let reply = outcome.unwrap_or_else(|_| Reply::Error("The callback panicked".into()));
            run.act(Action::Reply { request_id: id, reply });
        });
        self.calls.retain(|_, task| !task.is_finished());
        self.calls.insert(request_id, task.abort_handle());
    }

    fn cancel(&mut self, request_id: String) {
        self.calls.remove(&request_id).inspect(|task| task.abort());
        self.run.act(Action::Reply { request_id, reply: Reply::Silence });
    }

    fn settle(&mut self, id: u32, outcome: Result<(), Failure>) {
        self.requests.remove(&id).map(|answer| answer.send(outcome));
    }

    fn release(&mut self, failure: Option<&Failure>) {
        self.calls.drain().for_each(|(_, task)| task.abort());
        self.requests
            .drain()
            .for_each(|(_, answer)| _ = answer.send(Err(failure.cloned().unwrap_or_else(closed))));
    }
}
