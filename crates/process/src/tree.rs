//! The handle by which an owner ends a CLI and its descendants.

use std::future::pending;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::runtime::Handle;
use tokio::sync::oneshot;

use super::platform::{Adoption, Guard, Process};
use super::reaper;

/// How long the CLI of a dropped tree has to end by itself.
const DROP_GRACE: Duration = Duration::from_secs(1);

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
pub struct ProcessTree {
    process: Arc<Process>,
    _on_drop: oneshot::Sender<()>,
}

impl ProcessTree {
    pub(super) fn watch(reaper: &Handle, process: Process, guard: Guard) -> (Self, Exiting) {
        let process = Arc::new(process);
        let (on_drop, dropped) = oneshot::channel();
        let (report, exit) = oneshot::channel();
        let tree = Self { process: Arc::clone(&process), _on_drop: on_drop };
        reaper.spawn(async move {
            let kill_after_drop = async {
                _ = dropped.await;
                tokio::time::sleep(DROP_GRACE).await;
                process.kill();
                pending().await
            };
            let exit = tokio::select! {
                exit = process.wait() => exit,
                never = kill_after_drop => never,
            };
            drop((process, guard));
            drop(report.send(exit));
        });
        (tree, Exiting(exit))
    }

    /// Asks the CLI to end. What it leaves running is ended once it has.
    pub fn terminate(&self) {
        self.process.terminate();
    }

    /// Ends the whole tree, with no grace.
    pub fn kill(&self) {
        self.process.kill();
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.terminate();
    }
}

/// The tree of a child that the app started, and that Node reaps. Dropping it ends the tree.
pub struct Adopted {
    on_drop: oneshot::Sender<()>,
    ended: oneshot::Receiver<()>,
}

/// `None` where a running process can't be tied to the host. The child must not have been reaped.
pub fn adopt(child: u32) -> Option<Adopted> {
    let adoption = Adoption::of(child)?;
    let (on_drop, dropped) = oneshot::channel();
    let (report, ended) = oneshot::channel();
    reaper::handle().ok()?.spawn(async move {
        _ = dropped.await;
        adoption.end().await;
        drop(report);
    });
    Some(Adopted { on_drop, ended })
}

impl Adopted {
    pub async fn end(self) {
        drop(self.on_drop);
        _ = self.ended.await;
    }
}
