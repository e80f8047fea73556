//! What Linux and macOS share.
//!
//! The CLI gives its commands sessions of their own, so no process group holds the tree. Instead every
//! member inherits a [`Mark`]. The host ends the marked processes when the CLI ends, and the [`Watchdog`]
//! ends them when the host does.

mod exec;
mod mark;
mod members;
mod names;
mod pid;
mod sweep;
pub mod watchdog;

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
use linux as os;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(target_os = "macos")]
use macos as os;

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use rustix::fs::{Access, access};
use rustix::process::{Pid, Signal};
use tempfile::TempPath;
pub use tokio::net::unix::pipe::{Receiver as Output, Sender as Input};

use super::{Exit, Invocation, error, locate};
use exec::{Exec, Role};
use mark::Mark;
use members::Tree;
pub use names::error_name;
use pid::OwnedPid;
use sweep::sweep;
use watchdog::Watchdog;

pub const EXTENSIONS: &[&str] = &[""];
const SHELL: &str = "/bin/sh";

/// How often the CLI's children are noted, where the mark is a variable.
const NOTE_INTERVAL: Duration = Duration::from_millis(50);

/// Where a bare name is looked for, given the child's `PATH`.
pub fn search_folders(path: Option<&str>) -> Vec<PathBuf> {
    std::env::split_paths(path.unwrap_or("/usr/bin:/bin")).collect()
}

pub fn is_executable(path: &Path) -> bool {
    access(path, Access::EXEC_OK).is_ok() && path.is_file()
}

/// Ties one tree to the host. To be dropped once the tree has ended.
pub struct Guard {
    mark: Mark,
    // Declared before the watchdog so that they are removed first, while it still covers them.
    files: Vec<TempPath>,
    watchdog: Option<Arc<Watchdog>>,
    large_pipe: Option<os::LargePipe>,
}

impl Guard {
    pub fn new() -> io::Result<Self> {
        Ok(Self { mark: Mark::next(), files: Vec::new(), watchdog: Watchdog::shared(), large_pipe: None })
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
        self.large_pipe = os::enlarge_pipe(stdout.as_fd());

        let Invocation { name, path, args, env, cwd, secret } = *invocation;
        let secret = secret.map(filled_pipe).transpose()?;
        let descriptors = [&child_stdin, &child_stdout, &child_stderr].into_iter().chain(&secret);
        let descriptors = Vec::from_iter(descriptors.map(AsFd::as_fd));
        let started = os::Epoch::now();
        let run = |path: &Path, first: &[&str]| {
            let args = first.iter().copied().chain(args.iter().map(String::as_str));
            let env = env.iter().map(|(name, value)| format!("{name}={value}")).chain(self.mark.variable());
            Exec::new(path, args, env, cwd, &descriptors, Role::Cli(self.mark))?.spawn()
        };
        let is_text = || !error::head(&locate::from_host(cwd, path)).contains(&0);
        let pid = match run(path, &[name]) {
            // Like `execvp`, take a text file with no `#!` line for a shell script.
            Err(error) if error.raw_os_error() == Some(libc::ENOEXEC) && is_text() => {
                run(Path::new(SHELL), &[SHELL, &path.to_string_lossy()])
            }
            outcome => outcome,
        }?;
        let tree = Tree { mark: self.mark, root: pid.id(), started, known: HashSet::new() };
        let watchdog = self.watchdog.as_ref().map(Arc::downgrade).unwrap_or_default();
        Ok((Process { pid, tree, watchdog, killed: AtomicBool::new(false) }, Pipes { stdin, stdout, stderr }))
    }
}

/// The reading end of a pipe that holds `content`, and then ends.
fn filled_pipe(content: &str) -> io::Result<OwnedFd> {
    let (reader, writer) = exec::pipe()?;
    rustix::io::ioctl_fionbio(&writer, true)?;
    File::from(writer).write_all(content.as_bytes())?;
    Ok(reader)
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
    tree: Tree,
    watchdog: Weak<Watchdog>,
    killed: AtomicBool,
}

impl Process {
    pub fn id(&self) -> u32 {
        self.pid.id().as_raw_pid().cast_unsigned()
    }

    pub fn terminate(&self) {
        self.pid.signal(Signal::TERM);
    }

    /// The rest of the tree follows at once, in [`Self::wait`].
    pub fn kill(&self) {
        self.killed.store(true, Ordering::Relaxed);
        self.pid.signal(Signal::KILL);
    }

    /// Resolves once the whole tree has ended.
    pub async fn wait(&self) -> Exit {
        let mut tree = self.tree.clone();
        let note_children = async {
            loop {
                tokio::time::sleep(NOTE_INTERVAL).await;
                if tree.note_children() {
                    self.tell_watchdog(&tree.known);
                }
            }
        };
        tokio::select! {
            () = self.pid.ended() => {}
            _ = note_children, if !os::marks_by_limit() => {}
        }
        let exit = self.pid.reap();
        sweep(tree, &self.killed).await;
        self.tell_watchdog(&HashSet::new());
        exit
    }

    fn tell_watchdog(&self, known: &HashSet<Pid>) {
        self.watchdog.upgrade().inspect(|watchdog| watchdog.set_known(self.tree.mark, known));
    }
}

/// Ties a tree to the host after its root has started.
pub struct Adoption {
    tree: Tree,
    _watchdog: Option<Arc<Watchdog>>,
}

impl Adoption {
    pub fn of(child: u32) -> Option<Self> {
        let root = Pid::from_raw(child.try_into().ok()?)?;
        let tree = Tree { mark: Mark::next(), root, started: os::Epoch::now(), known: HashSet::new() };
        os::mark_child(root, tree.mark).then(|| Self { tree, _watchdog: Watchdog::shared() })
    }

    /// Resolves once the whole tree has ended.
    pub async fn end(self) {
        sweep(self.tree.clone(), &AtomicBool::new(false)).await;
    }
}
