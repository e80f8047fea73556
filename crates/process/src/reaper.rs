//! The thread that waits for every tree to end.
//!
//! It has a runtime of its own, so that a search of the process table never delays a message, and so that a
//! tree is still ended after its owner's runtime is gone.

use std::sync::Mutex;
use std::{future, io, thread};

use tokio::runtime::{Builder, Handle};

use super::lock;

/// Starts the thread on first use.
pub fn handle() -> io::Result<Handle> {
    static RUNNING: Mutex<Option<Handle>> = Mutex::new(None);
    let mut running = lock(&RUNNING);
    if let Some(handle) = &*running {
        return Ok(handle.clone());
    }
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let handle = runtime.handle().clone();
    thread::Builder::new()
        .name("claude-reaper".into())
        .spawn(move || runtime.block_on(future::pending::<()>()))?;
    Ok(running.insert(handle).clone())
}

/// Runs a call that blocks on a small thread of its own. Returns at once if no thread can be had, so the
/// caller must check what it was waiting for.
#[cfg(any(unix, windows))]
pub async fn block_on_thread(wait: impl FnOnce() + Send + 'static) {
    let (waiting, done) = tokio::sync::oneshot::channel::<()>();
    let thread = thread::Builder::new().name("claude-waiter".into()).stack_size(256 * 1024);
    drop(thread.spawn(move || {
        wait();
        drop(waiting);
    }));
    _ = done.await;
}
