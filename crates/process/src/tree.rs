//! The owner's hold on a CLI and its descendants.

use std::pin::Pin;
use std::sync::{Arc, Condvar, Mutex};
use std::task::{Context, Poll};
use std::time::Duration;
use std::{io, thread};

use tokio::sync::oneshot;

use super::lock;
use super::platform::{Adoption, Guard, Process};

/// How long the CLI of a dropped tree has to end by itself.
const DROP_GRACE: Duration = Duration::from_secs(1);
const STACK_BYTES: usize = 256 * 1024;

/// How the CLI ended. Both fields are empty if other code in the host reaped it first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Exit {
    pub code: Option<i32>,
    /// As Node names it: `SIGKILL`.
    pub signal: Option<String>,
}

/// The future of an [`Exit`]. It must not be polled again once it has resolved.
pub struct Exiting(oneshot::Receiver<Exit>);

impl Future for Exiting {
    type Output = Exit;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Exit> {
        Pin::new(&mut self.0).poll(context).map(Result::unwrap_or_default)
    }
}

/// Dropping it ends the tree: it is terminated, and killed a second later. No method blocks.
pub struct ProcessTree(Arc<Shared>);

struct Shared {
    process: Process,
    ended: Mutex<bool>,
    on_end: Condvar,
}

impl ProcessTree {
    /// Gives the process a thread that waits for it. Unlike SIGCHLD, this takes nothing from the host's own
    /// `child_process`, and unlike pidfd it works everywhere.
    pub(super) fn watch(process: Process, guard: Guard) -> io::Result<(Self, Exiting)> {
        let shared = Arc::new(Shared { process, ended: Mutex::new(false), on_end: Condvar::new() });
        let (report, exit) = oneshot::channel();
        let watched = Arc::clone(&shared);
        let reaper = background("claude-reaper", move || {
            let exit = watched.wait();
            drop(guard);
            drop(report.send(exit));
        });
        if let Err(error) = reaper {
            shared.process.kill();
            shared.wait();
            return Err(error);
        }
        Ok((Self(shared), Exiting(exit)))
    }

    /// Asks the CLI to end. What it leaves running is ended once it has.
    pub fn terminate(&self) {
        self.0.process.terminate();
    }

    /// Ends the whole tree, with no grace.
    pub fn kill(&self) {
        self.0.process.kill();
    }
}

impl Shared {
    fn wait(&self) -> Exit {
        let exit = self.process.wait();
        *lock(&self.ended) = true;
        self.on_end.notify_all();
        exit
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        if *lock(&self.0.ended) {
            return;
        }
        self.terminate();
        // A thread rather than a timer: the runtime may be going away with the owner.
        let shared = Arc::clone(&self.0);
        let escalation = background("claude-grace", move || {
            drop(shared.on_end.wait_timeout_while(lock(&shared.ended), DROP_GRACE, |ended| !*ended));
            shared.process.kill();
        });
        if escalation.is_err() {
            self.kill();
        }
    }
}

/// The tree of a child that the app started, and that Node reaps. Dropping it ends the tree.
pub struct Adopted(Option<Adoption>);

/// `None` where a running process can't be tied to the host. The child must not have been reaped.
pub fn adopt(child: u32) -> Option<Adopted> {
    Adoption::of(child).map(|adoption| Adopted(Some(adoption)))
}

impl Adopted {
    pub async fn end(mut self) {
        _ = self.begin_to_end().await;
    }

    /// The channel closes once the tree has ended.
    fn begin_to_end(&mut self) -> oneshot::Receiver<()> {
        let (working, done) = oneshot::channel();
        if let Some(adoption) = self.0.take() {
            drop(background("claude-reaper", move || {
                adoption.end();
                drop(working);
            }));
        }
        done
    }
}

impl Drop for Adopted {
    fn drop(&mut self) {
        drop(self.begin_to_end());
    }
}

fn background(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().name(name.into()).stack_size(STACK_BYTES).spawn(work).map(drop)
}
