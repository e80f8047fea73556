//! Carries a tree's mark in the soft value of `RLIMIT_LOCKS`, a limit that Linux has not enforced since 2.4.25.
//!
//! Unlike a variable it survives `env -i` and daemons that overwrite their environment, and one system call
//! reads it.

use std::collections::HashSet;
use std::sync::LazyLock;
use std::{io, ptr};

use rustix::process::{Pid, Resource, Rlimit, getpid, getrlimit, prlimit, setrlimit, test_kill_process};

use super::proc;
use crate::unix::mark::Mark;
use crate::unix::members::{Entry, Tree};

/// Not under a hard limit, nor in a sandbox that refuses to set or show this one.
pub fn marks_by_limit() -> bool {
    static USABLE: LazyLock<bool> = LazyLock::new(|| {
        // `getrlimit` panics if it is refused, so the same call is tried first.
        proc::is_ours() && proc::lock_limit(getpid()).is_some() && soft_limit(getpid()).is_ok() && {
            let limit = getrlimit(Resource::Locks);
            limit.maximum.is_none() && setrlimit(Resource::Locks, limit).is_ok()
        }
    });
    *USABLE
}

/// Marks a child that is already running. Returns whether it could.
pub fn mark_child(pid: Pid, mark: Mark) -> bool {
    marks_by_limit()
        && proc::entry(pid).is_some_and(|entry| entry.parent == Some(getpid()) && !entry.is_zombie)
        && prlimit(Some(pid), Resource::Locks, Rlimit { current: Some(mark.0), maximum: None }).is_ok()
}

/// `None` where marks are variables.
pub fn search_by_limit(trees: &[&Tree], thorough: bool) -> Option<Vec<Entry>> {
    if !marks_by_limit() {
        return None;
    }
    let wanted: HashSet<Mark> = trees.iter().map(|tree| tree.mark).collect();
    let roots = trees.iter().map(|tree| tree.root.as_raw_pid());
    let (roots, start) = (roots.clone().min()?..=roots.max()?, trees.iter().map(|tree| tree.started).min()?);
    let recent = if thorough { None } else { proc::pids_since(roots, start) };
    let member = |pid| {
        let mark = mark_of(pid).filter(|mark| wanted.contains(mark))?;
        Some(Entry { mark: Some(mark), ..proc::entry(pid)? })
    };
    Some(recent.unwrap_or_else(proc::pids).into_iter().filter_map(member).collect())
}

fn mark_of(pid: Pid) -> Option<Mark> {
    match soft_limit(pid) {
        Ok(limit) => Some(Mark(limit)),
        Err(error) if error.raw_os_error() == Some(libc::ESRCH) => None,
        // One that changed its user or group hides its limits from `prlimit`, yet may be ours to signal.
        Err(_) => test_kill_process(pid).ok().and_then(|()| proc::lock_limit(pid)?.parse().ok()).map(Mark),
    }
}

/// rustix's `prlimit` can't read a limit without setting it.
fn soft_limit(pid: Pid) -> io::Result<u64> {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: `limit` is writable, and the null pointer means that nothing is set.
    match unsafe { libc::prlimit(pid.as_raw_pid(), libc::RLIMIT_LOCKS, ptr::null(), &mut limit) } {
        0 => Ok(limit.rlim_cur),
        _ => Err(io::Error::last_os_error()),
    }
}
