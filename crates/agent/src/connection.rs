//! One face for the two kinds of process: ours, and one that the app started.

use futures::FutureExt;
use futures::future::BoxFuture;
use process::{Child, SpawnError};
use proto::run::{Class, ExitStatus, Failure};
use serde::Serialize;
use tokio::io::{AsyncRead, AsyncWrite};

use super::Source;
use super::outbox::Address;

pub type Reader = Box<dyn AsyncRead + Send + Unpin>;
pub type Writer = Box<dyn AsyncWrite + Send + Unpin>;

#[derive(Clone, Copy, Serialize)]
pub enum Signal {
    #[serde(rename = "SIGTERM")]
    Terminate,
    #[serde(rename = "SIGKILL")]
    Kill,
}

pub struct Connection {
    pub stdin: Writer,
    pub stdout: Reader,
    pub stderr: Reader,
    pub exit: BoxFuture<'static, ExitStatus>,
    pub signal: Box<dyn Fn(Signal) + Send>,
}

impl Connection {
    pub async fn open(source: Source, address: &Address) -> Result<Self, Failure> {
        let Child { stdin, stdout, stderr, exit, tree } = match source {
            Source::Remote(remote) => return Ok(remote.connect(address)),
            Source::Spawned(spawning) => spawning.started().await.map_err(launch_failure)?,
        };
        Ok(Self {
            stdin: Box::new(stdin),
            stdout: Box::new(stdout),
            stderr: Box::new(stderr),
            exit: exit.map(|exit| ExitStatus { exit_code: exit.code, signal: exit.signal }).boxed(),
            signal: Box::new(move |signal| match signal {
                Signal::Terminate => tree.terminate(),
                Signal::Kill => tree.kill(),
            }),
        })
    }
}

fn launch_failure(error: SpawnError) -> Failure {
    let (class, error_class) = match error.not_found() {
        true => (Class::NotFound, "executable_not_found"),
        false => (Class::Connection, "executable_launch_failed"),
    };
    Failure::new(class, error_class, error.to_string()).with("code", error.code())
}
