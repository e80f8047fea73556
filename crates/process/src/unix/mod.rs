//! What Linux and macOS share.
//!
//! The CLI gives its commands sessions of their own, so no process group holds the tree. Instead every
//! member inherits a [`Mark`]. The host sweeps up what bears it when the CLI ends, and the [`Watchdog`] does
//! when the host ends.

mod exec;
mod mark;
mod names;
pub mod watchdog;

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
use linux as os;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(target_os = "macos")]
use macos as os;

use std::ffi::{CString, c_int};
use std::io::{self, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use tempfile::TempPath;
pub use tokio::net::unix::pipe::{Receiver as Output, Sender as Input};

use super::{Exit, Invocation, error, locate};
use exec::{Exec, OwnedPid, Role};
use mark::Mark;
pub use names::error_name;
use watchdog::Watchdog;

pub const DEFAULT_PATH: &str = "/usr/bin:/bin";
pub const EXTENSIONS: &[&str] = &[""];
const SHELL: &str = "/bin/sh";

/// How long what the CLI left behind has between SIGTERM and SIGKILL: time to remove a lock file.
const SWEEP_GRACE: Duration = Duration::from_millis(500);
/// A process stuck in the kernel does not end even when killed, and must not hang its query.
const SWEEP_LIMIT: Duration = Duration::from_secs(2);

pub fn is_executable(path: &Path) -> bool {
    // SAFETY: the string is NUL-terminated and outlives the call.
    let allowed = |path: CString| unsafe { libc::access(path.as_ptr(), libc::X_OK) } == 0;
    CString::new(path.as_os_str().as_bytes()).is_ok_and(allowed) && path.is_file()
}

/// Ties one tree to the host. To be dropped once the tree has ended.
pub struct Guard {
    mark: Mark,
    // Before the watchdog, so that they are removed while it still answers for them.
    files: Vec<TempPath>,
    watchdog: Option<Arc<Watchdog>>,
    pipe_share: Option<os::PipeShare>,
}

impl Guard {
    pub fn new() -> io::Result<Self> {
        Ok(Self { mark: Mark::next(), files: Vec::new(), watchdog: Watchdog::shared(), pipe_share: None })
    }

    pub fn private_file(&mut self, folder: &Path, content: &str) -> io::Result<PathBuf> {
        if let Some(watchdog) = &self.watchdog {
            watchdog.clean_up_in(folder);
        }
        let mut file =
            tempfile::Builder::new().prefix(&watchdog::file_prefix()).suffix(".json").tempfile_in(folder)?;
        file.write_all(content.as_bytes())?;
        let path = file.path().to_owned();
        self.files.push(file.into_temp_path());
        Ok(path)
    }

    pub fn start(&mut self, invocation: &Invocation) -> io::Result<(Process, Pipes)> {
        let (child_stdin, stdin) = exec::pipe()?;
        let (stdout, child_stdout) = exec::pipe()?;
        let (stderr, child_stderr) = exec::pipe()?;
        self.pipe_share = os::enlarge_pipe(stdout.as_fd());

        let Invocation { name, path, args, env, cwd } = *invocation;
        let run = |path: &Path, first: &[&str]| {
            let args = first.iter().copied().chain(args.iter().map(String::as_str));
            let env = env.iter().map(|(name, value)| format!("{name}={value}")).chain(self.mark.variable());
            let stdio = [child_stdin.as_fd(), child_stdout.as_fd(), child_stderr.as_fd()];
            Exec::new(path, args, env, cwd, stdio, Role::Cli(self.mark))?.spawn()
        };
        let is_text = || !error::head(&locate::from_host(cwd, path)).contains(&0);
        let pid = match run(path, &[name]) {
            // Like `execvp`, take a text file with no `#!` line for a shell script.
            Err(error) if error.raw_os_error() == Some(libc::ENOEXEC) && is_text() => {
                run(Path::new(SHELL), &[SHELL, &path.to_string_lossy()])
            }
            outcome => outcome,
        }?;
        Ok((
            Process { pid, mark: self.mark, killed: AtomicBool::new(false) },
            Pipes { stdin, stdout, stderr },
        ))
    }
}

/// The host's ends, not yet tied to a runtime.
pub struct Pipes {
    stdin: OwnedFd,
    stdout: OwnedFd,
    stderr: OwnedFd,
}

impl Pipes {
    pub fn register(self) -> io::Result<(Input, Output, Output)> {
        Ok((
            Input::from_owned_fd(self.stdin)?,
            Output::from_owned_fd(self.stdout)?,
            Output::from_owned_fd(self.stderr)?,
        ))
    }
}

pub struct Process {
    pid: OwnedPid,
    mark: Mark,
    killed: AtomicBool,
}

impl Process {
    pub fn id(&self) -> u32 {
        self.pid.id().cast_unsigned()
    }

    pub fn terminate(&self) {
        self.pid.signal(libc::SIGTERM);
    }

    /// The rest of the tree follows at once, in [`Self::wait`].
    pub fn kill(&self) {
        self.killed.store(true, Ordering::Relaxed);
        self.pid.signal(libc::SIGKILL);
    }

    /// Blocks until the whole tree has ended.
    pub fn wait(&self) -> Exit {
        let exit = self.pid.reap();
        sweep(self.mark, &self.killed);
        exit
    }
}

/// Ties a tree to the host after its root has started.
pub struct Adoption {
    mark: Mark,
    _watchdog: Option<Arc<Watchdog>>,
}

impl Adoption {
    pub fn of(child: u32) -> Option<Self> {
        let mark = Mark::next();
        mark.put_on(child.cast_signed()).then(|| Self { mark, _watchdog: Watchdog::shared() })
    }

    /// Blocks until the whole tree has ended.
    pub fn end(self) {
        sweep(self.mark, &AtomicBool::new(false));
    }
}

/// Looks again after each round of signals, since a member may have forked meanwhile.
fn sweep(mark: Mark, killed: &AtomicBool) {
    let start = Instant::now();
    let mut pause = Duration::from_millis(1);
    let mut signal: c_int = libc::SIGTERM;
    loop {
        let members = mark.bearers();
        if killed.load(Ordering::Relaxed) || start.elapsed() >= SWEEP_GRACE {
            signal = libc::SIGKILL;
        }
        // SAFETY: `kill` takes no pointer. Each pid bore our mark a moment ago.
        let reached = members.into_iter().filter(|&pid| unsafe { libc::kill(pid, signal) } == 0).count();
        if reached == 0 || start.elapsed() >= SWEEP_LIMIT {
            return;
        }
        // Many programs take a second SIGTERM as an order to skip their clean-up. Signal 0 only probes.
        signal = 0;
        std::thread::sleep(pause);
        pause = (pause * 2).min(Duration::from_millis(32));
    }
}
