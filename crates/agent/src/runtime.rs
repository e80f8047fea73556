//! The one thread on which every query's pipes are read and decoded.

use std::io;
use std::sync::{Mutex, PoisonError};

use tokio::runtime::{Builder, Handle};

use crate::pacing;

/// For settings files and spilled messages. They are started on demand, and end when idle.
const FILE_THREADS: usize = 4;

/// Starts the thread on first use, so that loading the addon costs nothing.
pub fn handle() -> io::Result<Handle> {
    static RUNNING: Mutex<Option<Handle>> = Mutex::new(None);
    let mut running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(handle) = &*running {
        return Ok(handle.clone());
    }
    let runtime = Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(FILE_THREADS)
        .on_thread_park(pacing::nap_if_busy)
        .build()?;
    let handle = runtime.handle().clone();
    std::thread::Builder::new()
        .name("claude-driver".into())
        .spawn(move || runtime.block_on(std::future::pending::<()>()))?;
    Ok(running.insert(handle).clone())
}
