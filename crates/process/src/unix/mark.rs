//! How the members of a tree are told from all other processes.

use std::collections::HashSet;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use libc::pid_t;

use super::os;

const SERIALS: u64 = 100_000_000;

/// Eleven digits, ten of them random, that all marks of this host begin with.
pub static HOST: LazyLock<u64> = LazyLock::new(|| {
    const RANGE: u64 = 10_000_000_000;
    RANGE + uuid::Uuid::new_v4().as_u64_pair().1 % RANGE
});

/// A number that the CLI is started with and that its descendants inherit: the host's digits, then eight more.
///
/// Where it can, Linux carries it in a resource limit. Otherwise it is an environment variable. A program can
/// drop that, so there the children of a bearer count as bearers too.
#[derive(Clone, Copy)]
pub struct Mark(u64);

/// A living process, as seen by the search for a variable.
pub struct Entry {
    pub pid: pid_t,
    pub parent: pid_t,
    pub has_variable: bool,
}

impl Mark {
    pub fn next() -> Self {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        Self(*HOST * SERIALS + SERIAL.fetch_add(1, Ordering::Relaxed) % SERIALS)
    }

    /// What must be added to the CLI's environment, as `NAME=value`.
    pub fn variable(self) -> Option<String> {
        (!os::marks_by_limit()).then(|| format!("{}={}", variable_name(), self.0))
    }

    #[cfg(target_os = "linux")]
    pub fn limit(self) -> Option<u64> {
        os::marks_by_limit().then_some(self.0)
    }

    /// Marks a child that is already running. Returns whether it could.
    pub fn put_on(self, child: pid_t) -> bool {
        os::set_limit_of_child(child, self.0)
    }

    /// The living members of the tree.
    pub fn bearers(self) -> Vec<pid_t> {
        #[cfg(target_os = "linux")]
        if let Some(limit) = self.limit() {
            return os::processes_with_limit(limit);
        }
        self.variable()
            .map(|variable| with_descendants(&os::processes(variable.as_bytes())))
            .unwrap_or_default()
    }
}

/// Differs from host to host, so that a host run by another's agent adds its mark to the one it inherited.
pub fn variable_name() -> String {
    format!("CLAUDE_AGENT_TREE_{}", *HOST)
}

fn with_descendants(processes: &[Entry]) -> Vec<pid_t> {
    let mut members = HashSet::new();
    loop {
        let known = members.len();
        for process in processes {
            if process.has_variable || members.contains(&process.parent) {
                members.insert(process.pid);
            }
        }
        if members.len() == known {
            return members.into_iter().collect();
        }
    }
}
