//! Linux.

mod limit;
mod proc;
mod spawn;

use std::os::fd::{BorrowedFd, OwnedFd};
use std::sync::atomic::{AtomicUsize, Ordering};

use rustix::process::{Pid, PidfdFlags, pidfd_open};

pub use limit::{mark_child, marks_by_limit, search_by_limit};
pub use proc::{Epoch, children, process_table};
pub use spawn::spawn;

/// A descriptor that becomes readable when the process ends. Linux has them since 5.3.
pub fn pidfd(pid: Pid) -> Option<OwnedFd> {
    pidfd_open(pid, PidfdFlags::empty()).ok()
}

/// The function of `watchdog.sh` that finds marks here.
pub fn watchdog_search() -> Option<&'static str> {
    proc::is_ours().then(|| if marks_by_limit() { "by_limit" } else { "by_proc" })
}

/// One of the few large pipes that a host allows itself. Once a user's pipes total 64 MiB, the kernel gives
/// every new pipe of that user, in any program, only two pages.
pub struct LargePipe(());

static LARGE_PIPES: AtomicUsize = AtomicUsize::new(0);

/// A larger buffer lets a fast writer and its reader wake each other less often.
pub fn enlarge_pipe(pipe: BorrowedFd) -> Option<LargePipe> {
    const MOST_PIPES: usize = 4;
    const BYTES: usize = 1024 * 1024;
    let slot = LargePipe(());
    let available = LARGE_PIPES.fetch_add(1, Ordering::Relaxed) < MOST_PIPES;
    (available && rustix::pipe::fcntl_setpipe_size(pipe, BYTES).is_ok()).then_some(slot)
}

impl Drop for LargePipe {
    fn drop(&mut self) {
        LARGE_PIPES.fetch_sub(1, Ordering::Relaxed);
    }
}
