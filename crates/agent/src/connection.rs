//! One face for the two kinds of process: ours, and one that the app started.

use futures::FutureExt;
use futures::future::BoxFuture;
use process::{Child, SpawnError, Spawning};
use proto::run::{Cause, ExitStatus, Failure};
use serde::Serialize;
use tokio::io::{AsyncRead, AsyncWrite};

use crate::remote::Remote;

pub type Reader = Box<dyn AsyncRead + Send + Unpin>;
pub type Writer = Box<dyn AsyncWrite + Send + Unpin>;

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Signal {
    #[serde(rename = "SIGTERM")]
    Terminate,
    #[serde(rename = "SIGKILL")]
    Kill,
}

pub enum Cli {
    Spawned(Spawning),
    Remote(Remote),
}

pub struct Connection {
    pub stdin: Writer,
    pub stdout: Reader,
    pub stderr: Reader,
    pub exit: BoxFuture<'static, ExitStatus>,
    pub signal: Box<dyn Fn(Signal) + Send>,
}

impl Connection {
    pub async fn open(cli: Cli) -> Result<Self, Failure> {
        let Child { stdin, stdout, stderr, exit, tree } = match cli {
            Cli::Remote(remote) => return Ok(remote.connect()),
            Cli::Spawned(spawning) => spawning.started().await.map_err(launch_failure)?,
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
    let cause = if error.not_found() { Cause::ExecutableNotFound } else { Cause::ExecutableLaunchFailed };
    Failure::new(cause, error.to_string()).with("code", error.code())
}
