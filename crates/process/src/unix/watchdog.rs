//! A shell that outlives the host by a moment, to end its trees and remove their files.
//!
//! It reads a pipe that only the host can write to, so the host's death, of whatever kind, is its end of input.
//! There is one for all the trees of a host, and none while there are no trees.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};

use rustix::process::{Pid, Signal};

use super::exec::{self, Exec, Role};
use super::mark::{self, Mark};
use super::pid::OwnedPid;
use super::{SHELL, os};
use crate::lock;

pub const SCRIPT: &str = include_str!("watchdog.sh");
/// The last two are where NixOS and Guix keep their tools.
const TOOLS: &str = "/usr/bin:/bin:/run/current-system/sw/bin:/run/current-system/profile/bin";

pub struct Watchdog {
    pid: OwnedPid,
    input: File,
    folders: Mutex<Vec<PathBuf>>,
    known: Mutex<HashMap<Mark, HashSet<Pid>>>,
}

/// How the names of this host's private files begin.
pub fn file_prefix() -> String {
    format!("claude-agent-{}-", *mark::HOST)
}

impl Watchdog {
    /// `None` where it can't run, as in an image with no shell. Queries work all the same.
    pub fn shared() -> Option<Arc<Self>> {
        static CURRENT: Mutex<Weak<Watchdog>> = Mutex::new(Weak::new());
        let mut current = lock(&CURRENT);
        if let Some(watchdog) = current.upgrade().filter(|watchdog| watchdog.pid.is_running()) {
            return Some(watchdog);
        }
        let watchdog = Arc::new(Self::start(os::watchdog_search()?).ok()?);
        *current = Arc::downgrade(&watchdog);
        Some(watchdog)
    }

    fn start(search: &str) -> io::Result<Self> {
        let (child_input, input) = exec::pipe()?;
        let null = exec::above_reserved(File::options().write(true).open("/dev/null")?.into())?;
        // The script travels in the environment, to keep the line that `ps` shows short.
        let env = [
            format!("PATH={TOOLS}"),
            format!("script={SCRIPT}"),
            format!("search={search}"),
            format!("host={}", *mark::HOST),
            format!("variable={}", *mark::VARIABLE),
            format!("files={}", file_prefix()),
        ];
        let argv = ["sh", "-c", r#"eval "$script""#, "claude-agent-watchdog"];
        let stdio = [child_input.as_fd(), null.as_fd(), null.as_fd()];
        let pid = Exec::new(Path::new(SHELL), argv, env, Some("/"), &stdio, Role::Watchdog)?.spawn()?;
        Ok(Self { pid, input: input.into(), folders: Mutex::default(), known: Mutex::default() })
    }

    /// Names a folder that is about to hold private files.
    pub fn clean_up_in(&self, folder: &Path) {
        let mut folders = lock(&self.folders);
        if !folders.iter().any(|known| known == folder) {
            folders.push(folder.to_owned());
            self.send(folder.as_os_str().as_bytes());
        }
    }

    /// Replaces the pids that count as members of a tree though their mark can't be seen.
    pub fn set_known(&self, tree: Mark, pids: &HashSet<Pid>) {
        let mut known = lock(&self.known);
        let changed = if pids.is_empty() {
            known.remove(&tree).is_some()
        } else {
            known.insert(tree, pids.clone());
            true
        };
        if changed {
            let line =
                String::from_iter(known.values().flatten().map(|pid| format!(" {}", pid.as_raw_pid())));
            self.send(format!("known{line}").as_bytes());
        }
    }

    fn send(&self, line: &[u8]) {
        // This fails only if someone has killed the watchdog, which is no reason to fail the query.
        drop((&self.input).write_all(&[line, b"\n"].concat()));
    }
}

impl Drop for Watchdog {
    /// Kills it before its input closes. Otherwise it would take the host for dead, and end newer trees.
    fn drop(&mut self) {
        self.pid.signal(Signal::KILL);
        self.pid.reap();
    }
}
