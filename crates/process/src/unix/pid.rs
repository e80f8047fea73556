//! Signals a child, waits for it and reaps it.
//!
//! There is no SIGCHLD handler, because one would take exits from the host's own `child_process`.

use std::os::fd::OwnedFd;
use std::sync::Mutex;
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, WaitIdStatus, kill_process, waitid};
use tokio::io::Interest;
use tokio::io::unix::AsyncFd;

use super::{names, os};
use crate::{Exit, lock, reaper};

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// A child of ours. Its pid can't pass to another process before it is reaped, and it is never signalled after.
pub struct OwnedPid {
    id: Pid,
    reaped: Mutex<bool>,
}

impl OwnedPid {
    pub fn new(id: Pid) -> Self {
        Self { id, reaped: Mutex::new(false) }
    }

    pub fn id(&self) -> Pid {
        self.id
    }

    pub fn signal(&self, signal: Signal) {
        let reaped = lock(&self.reaped);
        if !*reaped {
            _ = kill_process(self.id, signal);
        }
    }

    /// A stopped process counts as running.
    pub fn is_running(&self) -> bool {
        peek(self.id, WaitIdOptions::NOHANG).is_ok_and(|status| !status.is_some_and(has_ended))
    }

    /// Resolves once the process has ended. It takes a thread only where there is no pidfd.
    pub async fn ended(&self) {
        let id = self.id;
        // SAFETY: the `AsyncFd` owns the descriptor, so it stays open.
        let register = |fd: OwnedFd| unsafe { AsyncFd::register_with_interest(fd, Interest::READABLE) }.ok();
        match os::pidfd(id).and_then(register) {
            Some(pidfd) => _ = pidfd.readable().await,
            None => reaper::block_on_thread(move || _ = peek(id, WaitIdOptions::empty())).await,
        }
        // The process may only have stopped. A blocking wait would now return at once, again and again.
        while self.is_running() {
            tokio::time::sleep(POLL_INTERVAL).await;
        }
    }

    /// The process must have ended or been killed: this blocks until it is gone.
    pub fn reap(&self) -> Exit {
        *lock(&self.reaped) = true;
        loop {
            match retry_on_intr(|| waitid(WaitId::Pid(self.id), WaitIdOptions::EXITED)) {
                Ok(Some(status)) if has_ended(status) => {
                    let code = status.exit_status().map(|code| code & 0xff);
                    return Exit { code, signal: status.terminating_signal().map(names::signal_name) };
                }
                Ok(_) => {}
                Err(_) => return Exit::default(),
            }
        }
    }
}

/// macOS reports a stop whether asked to or not: inside its kernel `WSTOPPED` is 0177, which covers the bit of
/// `WEXITED`. Asking makes Linux do the same, so that tests there cover it.
fn peek(id: Pid, more: WaitIdOptions) -> rustix::io::Result<Option<WaitIdStatus>> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::STOPPED | WaitIdOptions::NOWAIT | more;
    retry_on_intr(|| waitid(WaitId::Pid(id), options))
}

fn has_ended(status: WaitIdStatus) -> bool {
    status.exited() || status.killed() || status.dumped()
}
