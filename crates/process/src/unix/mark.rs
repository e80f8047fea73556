//! The mark that tells the members of a tree from all other processes.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::os;

const SERIALS: u64 = 100_000_000;

/// Eleven digits, ten of them random, that all marks of this host begin with.
pub static HOST: LazyLock<u64> = LazyLock::new(|| {
    const RANGE: u64 = 10_000_000_000;
    RANGE + uuid::Uuid::new_v4().as_u64_pair().1 % RANGE
});

/// A number that the CLI is started with and that its descendants inherit: the host's digits, then eight more.
///
/// Where it can, Linux carries it in a resource limit. Otherwise it is an environment variable.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Mark(pub u64);

impl Mark {
    pub fn next() -> Self {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        Self(*HOST * SERIALS + SERIAL.fetch_add(1, Ordering::Relaxed) % SERIALS)
    }

    /// What must be added to the CLI's environment, as `NAME=value`.
    pub fn variable(self) -> Option<String> {
        (!os::marks_by_limit()).then(|| format!("{}={}", *VARIABLE, self.0))
    }

    /// Finds this host's mark among entries that each end in a NUL.
    pub fn in_environment(entries: &[u8]) -> Option<Self> {
        let mut entries = entries.split(|&byte| byte == 0);
        let value = entries.find_map(|entry| entry.strip_prefix(VARIABLE.as_bytes())?.strip_prefix(b"="))?;
        str::from_utf8(value).ok()?.parse().ok().map(Self)
    }
}

/// The name differs from host to host, so that a host run by another's agent keeps the mark that it inherited.
pub static VARIABLE: LazyLock<String> = LazyLock::new(|| format!("CLAUDE_AGENT_TREE_{}", *HOST));
