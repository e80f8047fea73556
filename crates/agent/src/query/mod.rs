//! [`query()`]: the driver, as a stream of typed messages.

mod callbacks;
mod dispatch;

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use futures::stream::BoxStream;
use futures::{Stream, StreamExt};
use proto::launch::{Host, plan_options};
use proto::run::{Action, Cause, Failure, Purpose};
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};
use types::json::raw;
use types::messages::{SDKMessage, SDKUserMessage};
use types::options::Options;

pub use self::callbacks::Callbacks;
use self::dispatch::{Dispatcher, Item};
use crate::connection::Cli;
use crate::driver::{self, Sender, Setup};

/// A string is one turn. A stream is a conversation, which ends when the stream has and the agent has answered.
pub enum Prompt {
    Text(String),
    Stream(BoxStream<'static, SDKUserMessage>),
}

impl<T: Into<String>> From<T> for Prompt {
    fn from(text: T) -> Self {
        Self::Text(text.into())
    }
}

/// A running agent, and the stream of its messages. Dropping it stops the agent, and all that the agent started.
#[must_use = "the agent stops when this is dropped"]
pub struct Query {
    run: Sender,
    dispatcher: mpsc::UnboundedSender<Item>,
    messages: mpsc::UnboundedReceiver<Result<Vec<u8>, Failure>>,
}

/// Starts Claude Code: `options.path_to_claude_code_executable`, or else the `claude` on the `PATH`.
///
/// It must be called on a tokio runtime, where the callbacks then run. Warnings go to the [`log`] crate.
pub fn query(
    prompt: impl Into<Prompt>,
    mut options: Options,
    callbacks: Callbacks,
) -> Result<Query, Failure> {
    let invalid = |message: String| Failure::new(Cause::InvalidOptions, message);
    callbacks.add_to(&mut options).map_err(invalid)?;
    let mut plan = plan_options(&options, &this_host()).map_err(|refusal| invalid(refusal.to_string()))?;
    plan.warnings.iter().for_each(|warning| log::warn!("{}", warning.message));

    let (run, inputs) = driver::channel();
    let (sink, items) = mpsc::unbounded_channel();
    let (output, messages) = mpsc::unbounded_channel();
    tokio::spawn(Dispatcher::new(run.clone(), callbacks, plan.hooks, output).serve(prompt.into(), items));
    let cli = Cli::Spawned(process::spawn(std::mem::take(&mut plan.launch.command)));
    let setup = Setup { launch: plan.launch, purpose: Purpose::Query, cli, forwards_stderr: false };
    driver::start(setup, inputs, sink.clone())
        .map_err(|error| Failure::new(Cause::InternalError, error.to_string()))?;
    Ok(Query { run, dispatcher: sink, messages })
}

fn this_host() -> Host {
    let text = |text: &std::ffi::OsStr| text.to_string_lossy().into_owned();
    Host {
        cli: "claude".into(),
        env: std::env::vars_os().map(|(name, value)| (text(&name), text(&value))).collect(),
        home: std::env::home_dir().map(|home| text(home.as_os_str())),
        cwd: std::env::current_dir().ok().map(|cwd| text(cwd.as_os_str())),
        ..Host::default()
    }
}

impl Query {
    /// Ends the current turn. The conversation goes on.
    pub async fn interrupt(&self) -> Result<(), Failure> {
        let (answer, answered) = oneshot::channel();
        _ = self.dispatcher.send(Item::Request(raw(&json!({ "subtype": "interrupt" })), answer));
        answered.await.unwrap_or_else(|_| Err(dispatch::closed()))
    }
}

impl Stream for Query {
    /// The failure of the run, if it fails, comes last.
    type Item = Result<SDKMessage, Failure>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Self::Item>> {
        let Some(line) = ready!(self.messages.poll_recv(context)) else { return Poll::Ready(None) };
        Poll::Ready(Some(line.and_then(|line| {
            self.run.act(Action::Read(line.len()));
            parse(&String::from_utf8_lossy(&line)).map(SDKMessage::from)
        })))
    }
}

impl Drop for Query {
    fn drop(&mut self) {
        self.run.act(Action::Stop);
        _ = self.dispatcher.send(Item::Dropped);
    }
}

fn parse(json: &str) -> Result<Value, Failure> {
    // A tool's output may be cut in the middle of a surrogate pair, which only the slower parser takes.
    serde_json::from_str(json).or_else(|_| settings_rules::parse::text(json)).map_err(|reason| {
        Failure::new(Cause::MessageTooDeep, format!("A message from Claude Code was refused: {reason}"))
    })
}

impl Prompt {
    pub fn stream(messages: impl Stream<Item = SDKUserMessage> + Send + 'static) -> Self {
        Self::Stream(messages.boxed())
    }
}
