//! Reads the process table from `/proc`.

use std::fs;
use std::ops::RangeInclusive;
use std::os::unix::fs::MetadataExt;
use std::sync::LazyLock;

use rustix::process::{Pid, test_kill_process};

use crate::unix::mark::Mark;
use crate::unix::members::Entry;

/// The `/proc` of another pid namespace lists numbers that mean other processes here.
pub fn is_ours() -> bool {
    static OURS: LazyLock<bool> = LazyLock::new(|| {
        fs::read_link("/proc/self")
            .is_ok_and(|link| link.as_os_str() == std::process::id().to_string().as_str())
    });
    *OURS
}

pub fn pids() -> Vec<Pid> {
    let entries = is_ours().then(|| fs::read_dir("/proc").ok()).flatten();
    entries.into_iter().flatten().filter_map(|entry| parse_pid(entry.ok()?.file_name().to_str()?)).collect()
}

/// A moment, as the number of processes and threads that the machine had started by then.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Epoch(Option<u64>);

impl Epoch {
    pub fn now() -> Self {
        let stat = fs::read_to_string("/proc/stat").unwrap_or_default();
        let forks = stat.lines().find_map(|line| line.strip_prefix("processes ")?.parse().ok());
        // Some sandboxes always say 0.
        Self(forks.filter(|&forks| forks > 0))
    }
}

/// The pids given out from the first of `roots` on, which is where their descendants are, since pids rise.
/// `None` if the counter may have wrapped around since `start`, or if listing all processes is less work.
pub fn pids_since(roots: RangeInclusive<i32>, start: Epoch) -> Option<Vec<Pid>> {
    /// Listing a process costs about as much as asking after this many pids.
    const LISTING_COST: u64 = 4;
    let setting =
        |name| fs::read_to_string(format!("/proc/sys/kernel/{name}")).ok()?.trim().parse::<i32>().ok();
    let last = setting("ns_last_pid").filter(|last| last >= roots.end() && is_ours())?;
    let pids = *roots.start()..=last;
    // `/proc` has a link for each process.
    let is_cheaper = pids.size_hint().0 as u64 <= fs::metadata("/proc").ok()?.nlink() * LISTING_COST;
    // A full turn skips the pids in use, so it can take fewer forks than there are pids.
    let forks = || Epoch::now().0?.checked_sub(start.0?);
    (is_cheaper && forks()? < u64::try_from(setting("pid_max")? / 4).ok()?)
        .then(|| pids.filter_map(Pid::from_raw).collect())
}

/// Every process that we may signal, with the mark in its environment.
pub fn process_table() -> Vec<Entry> {
    let with_mark = |pid: Pid| {
        let environment = fs::read(format!("/proc/{}/environ", pid.as_raw_pid())).unwrap_or_default();
        Some(Entry { mark: Mark::in_environment(&environment), ..entry(pid)? })
    };
    pids().into_iter().filter(|&pid| test_kill_process(pid).is_ok()).filter_map(with_mark).collect()
}

/// `None` if the number is free, or is that of a thread.
pub fn entry(pid: Pid) -> Option<Entry> {
    let stat = fs::read(format!("/proc/{}/stat", pid.as_raw_pid())).ok()?;
    // The program's name comes second, in brackets, and may hold anything.
    let stat = String::from_utf8_lossy(&stat);
    let fields = Vec::from_iter(stat.rsplit_once(')')?.1.split_whitespace());
    // By their numbers in proc(5).
    let [state, parent, group, threads, exit_signal] = [3, 4, 5, 20, 38].map(|n| fields.get(n - 3).copied());
    (exit_signal != Some("-1")).then(|| Entry {
        pid,
        parent: parent.and_then(parse_pid),
        group: group.and_then(parse_pid),
        mark: None,
        // A process whose first thread has ended looks like a zombie while the others run.
        is_zombie: matches!(state, Some("Z" | "X")) && matches!(threads, Some("0" | "1")),
    })
}

pub fn children(parent: Pid) -> Vec<Pid> {
    let threads =
        is_ours().then(|| fs::read_dir(format!("/proc/{}/task", parent.as_raw_pid())).ok()).flatten();
    let lists = threads.into_iter().flatten().flatten();
    let lists =
        String::from_iter(lists.flat_map(|thread| fs::read_to_string(thread.path().join("children"))));
    lists.split_whitespace().filter_map(parse_pid).collect()
}

/// The soft limit on file locks, which is a number or "unlimited".
pub fn lock_limit(pid: Pid) -> Option<String> {
    let limits = fs::read_to_string(format!("/proc/{}/limits", pid.as_raw_pid())).ok()?;
    limits.split_once("Max file locks")?.1.split_whitespace().next().map(str::to_owned)
}

fn parse_pid(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse().ok().filter(|&pid| pid > 0)?)
}
