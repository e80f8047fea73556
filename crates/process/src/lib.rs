//! Starts the CLI, reaps it, and sees to it that nothing it started outlives its owner.
//!
//! Each platform supplies a `Guard`, which ties a tree of processes and its private files to the life of
//! the host, and a `Process`, which is the root of that tree. Two threads serve all trees: the spawner starts
//! them, and the reaper sees them end.

mod error;
mod folder;
mod locate;
mod reaper;
#[cfg(all(test, unix))]
mod tests;
mod tree;

#[cfg(unix)]
mod unix;
#[cfg(unix)]
use unix as platform;
#[cfg(windows)]
mod windows;
#[cfg(windows)]
use windows as platform;
#[cfg(target_os = "wasi")]
mod wasi;
#[cfg(target_os = "wasi")]
use wasi as platform;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, mpsc};
use std::{io, thread};

use tokio::sync::oneshot;

pub use error::SpawnError;
pub use folder::{PrivateFolder, temp_dir};
pub use platform::{Input, Output};
pub use tree::{Adopted, Exit, Exiting, ProcessTree, adopt};
use types::command::{Argument, Command};

/// A secret is written before the child starts, so it must fit in the smallest pipe that a system gives out.
const MAX_SECRET_BYTES: usize = 4096;

/// A running CLI.
pub struct Child {
    /// Dropping it is the end of input.
    pub stdin: Input,
    pub stdout: Output,
    pub stderr: Output,
    /// Resolves once the CLI is reaped, its descendants have ended and its private files are gone.
    pub exit: Exiting,
    pub tree: ProcessTree,
}

/// A spawn under way. Dropping it ends whatever it started.
pub struct Spawning {
    pid: PidHandle,
    outcome: oneshot::Receiver<Result<Started, SpawnError>>,
}

#[derive(Clone, Default)]
pub struct PidHandle(Arc<OnceLock<Option<u32>>>);

/// Returns at once: the work is done on the spawner thread.
pub fn spawn(command: Command) -> Spawning {
    let pid = PidHandle::default();
    let (reply, outcome) = oneshot::channel();
    // Read here, on the caller's thread: `getenv` elsewhere would race with writes to `process.env`.
    let temp_dir = temp_dir();
    let request = Request { command, temp_dir, pid: PidSetter(pid.clone()), reply };
    match spawner() {
        // Should the send fail, the request is dropped, which its two receivers notice.
        Ok(spawner) => drop(spawner.send(request)),
        Err(error) => drop(request.reply.send(Err(SpawnError::setup("start a thread", error)))),
    }
    Spawning { pid, outcome }
}

impl Spawning {
    pub fn pid_handle(&self) -> PidHandle {
        self.pid.clone()
    }

    /// Must be awaited on the tokio runtime that is to drive the pipes.
    pub async fn started(self) -> Result<Child, SpawnError> {
        let Started { pipes, tree, exit } = self
            .outcome
            .await
            .map_err(|error| SpawnError::setup("finish the spawn", io::Error::other(error)))??;
        let (stdin, stdout, stderr) =
            pipes.register().map_err(|error| SpawnError::setup("watch its pipes", error))?;
        Ok(Child { stdin, stdout, stderr, exit, tree })
    }
}

impl PidHandle {
    /// Blocks until the spawn is over. `None` if it failed.
    pub fn wait(&self) -> Option<u32> {
        *self.0.wait()
    }
}

/// Wakes those who wait for a pid when dropped, so that no failure can leave them blocked.
struct PidSetter(PidHandle);

impl PidSetter {
    fn set(self, pid: u32) {
        self.0.0.get_or_init(|| Some(pid));
    }
}

impl Drop for PidSetter {
    fn drop(&mut self) {
        self.0.0.get_or_init(|| None);
    }
}

struct Request {
    command: Command,
    temp_dir: PathBuf,
    pid: PidSetter,
    reply: oneshot::Sender<Result<Started, SpawnError>>,
}

struct Started {
    pipes: platform::Pipes,
    tree: ProcessTree,
    exit: Exiting,
}

/// A command whose program has been found and whose private files have been written.
#[cfg_attr(target_os = "wasi", expect(dead_code, reason = "nothing is started there"))]
struct Invocation<'a> {
    /// The program as the caller named it.
    #[cfg_attr(windows, expect(dead_code, reason = "Windows takes argv[0] from the path"))]
    name: &'a str,
    /// Where it is. If relative, then to `cwd`.
    path: &'a Path,
    args: &'a [String],
    env: &'a [(String, String)],
    cwd: Option<&'a str>,
    secret: Option<&'a str>,
}

/// This thread never ends, because Linux sends the parent-death signal when the spawning *thread* does.
fn spawner() -> io::Result<mpsc::Sender<Request>> {
    static SPAWNER: Mutex<Option<mpsc::Sender<Request>>> = Mutex::new(None);
    let mut spawner = lock(&SPAWNER);
    if let Some(sender) = &*spawner {
        return Ok(sender.clone());
    }
    let (sender, requests) = mpsc::channel::<Request>();
    thread::Builder::new().name("claude-spawner".into()).spawn(move || {
        for Request { command, temp_dir, pid, reply } in requests {
            // A panic fails only this spawn: the caller sees `reply` dropped.
            if let Ok(outcome) = std::panic::catch_unwind(|| start(&command, &temp_dir, pid)) {
                drop(reply.send(outcome));
            }
        }
    })?;
    Ok(spawner.insert(sender).clone())
}

fn start(command: &Command, temp_dir: &Path, pid: PidSetter) -> Result<Started, SpawnError> {
    let path = locate::program(command);
    let failed = |error| SpawnError::launch(command, path.as_deref(), error);
    let path = path.as_deref().ok_or_else(|| failed(io::ErrorKind::NotFound.into()))?;

    if command.secret.as_ref().is_some_and(|secret| secret.len() > MAX_SECRET_BYTES) {
        let reason = format!("it is longer than {MAX_SECRET_BYTES} bytes");
        return Err(SpawnError::setup("pass its credential", io::Error::other(reason)));
    }
    let reaper = reaper::handle().map_err(|error| SpawnError::setup("start a thread", error))?;
    let mut guard = platform::Guard::new().map_err(|error| SpawnError::setup("tie it to its host", error))?;
    let args = command
        .args
        .iter()
        .map(|argument| match argument {
            Argument::Text(text) => Ok(text.clone()),
            Argument::PrivateFile(content) => std::path::absolute(temp_dir)
                .and_then(|folder| guard.private_file(&folder, content))
                .map(|file| file.to_string_lossy().into_owned())
                .map_err(|error| {
                    SpawnError::setup(&format!("write a file in {}", temp_dir.display()), error)
                }),
        })
        .collect::<Result<Vec<_>, _>>()?;

    let cwd = command.cwd.as_deref().filter(|cwd| !cwd.is_empty());
    let secret = command.secret.as_deref();
    let invocation = Invocation { name: &command.program, path, args: &args, env: &command.env, cwd, secret };
    let (process, pipes) = guard.start(&invocation).map_err(failed)?;
    let id = process.id();
    let (tree, exit) = ProcessTree::watch(&reaper, process, guard);
    pid.set(id);
    Ok(Started { pipes, tree, exit })
}

/// Ignores poisoning: no lock in this crate guards a value that a panic could leave half-changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
