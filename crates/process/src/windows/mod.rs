//! Windows: a job object holds the tree, and the system ends it when the host's handle to it closes.

mod spawn;

use std::fs::File;
use std::io::{self, Write};
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsRawHandle, HandleOrInvalid, HandleOrNull, IntoRawHandle, OwnedHandle};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};
use std::time::{Duration, Instant};
use std::{env, ptr};

pub use tokio::net::windows::named_pipe::{NamedPipeServer as Input, NamedPipeServer as Output};
use tokio::time::sleep;
use windows_sys::Win32::Foundation::{
    ERROR_BAD_EXE_FORMAT, ERROR_DIRECTORY, ERROR_EXE_MACHINE_TYPE_MISMATCH, ERROR_FILENAME_EXCED_RANGE,
    WAIT_TIMEOUT,
};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_DELETE_ON_CLOSE, FILE_FLAG_FIRST_PIPE_INSTANCE, FILE_FLAG_OVERLAPPED, PIPE_ACCESS_DUPLEX,
};
use windows_sys::Win32::System::JobObjects::{
    CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicAccountingInformation,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::Pipes::{CreateNamedPipeW, PIPE_REJECT_REMOTE_CLIENTS};
use windows_sys::Win32::System::Threading::{GetExitCodeProcess, INFINITE, WaitForSingleObject};

use super::{Exit, Invocation, locate, reaper};

pub const EXTENSIONS: &[&str] = &["", ".com", ".exe"];

const POLL_INTERVAL: Duration = Duration::from_millis(5);
const PIPE_BYTES: u32 = 64 * 1024;
/// A process stuck in a driver does not end even when terminated, and must not hang its query.
const SWEEP_LIMIT: Duration = Duration::from_secs(2);

/// Where a bare name is looked for: the same folders as Node's `spawn`, given the child's `PATH`. Node tries the
/// child's own directory first. Here it is last, so that a file in an agent's project can't pose as `node`.
pub fn search_folders(path: Option<&str>) -> Vec<PathBuf> {
    let path = path.map(Into::into).or_else(|| env::var_os("PATH")).unwrap_or_default();
    let listed = env::split_paths(&path).filter(|folder| !folder.as_os_str().is_empty());
    let own = env::var_os("NoDefaultCurrentDirectoryInExePath").is_none().then(PathBuf::new);
    listed.chain(own).collect()
}

pub fn is_executable(path: &Path) -> bool {
    has_extension(path, ["exe", "com"]) && path.is_file()
}

fn has_extension(path: &Path, extensions: [&str; 2]) -> bool {
    path.extension()
        .is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

pub fn error_name(error: i32) -> Option<&'static str> {
    match error.cast_unsigned() {
        ERROR_BAD_EXE_FORMAT | ERROR_EXE_MACHINE_TYPE_MISMATCH => Some("ENOEXEC"),
        ERROR_DIRECTORY => Some("ENOENT"),
        // What a command line of over 32,767 characters gives.
        ERROR_FILENAME_EXCED_RANGE => Some("E2BIG"),
        _ => None,
    }
}

/// Ties one tree to the host. To be dropped once the tree has ended.
pub struct Guard {
    job: Arc<OwnedHandle>,
    files: Vec<File>,
}

impl Guard {
    pub fn new() -> io::Result<Self> {
        // SAFETY: null asks for an unnamed job whose handle is not inherited. The handle is new, so ours alone.
        let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the handle is open, and the structure and size are those of the class.
        check(unsafe {
            SetInformationJobObject(job.as_raw_handle(), class, ptr::from_ref(&limits).cast(), size)
        })?;
        Ok(Self { job: Arc::new(job), files: Vec::new() })
    }

    /// The file inherits the access list of the user's own temporary folder, and goes with our handle to it.
    pub fn private_file(&mut self, folder: &Path, content: &str) -> io::Result<PathBuf> {
        let path = folder.join(format!("claude-agent-{}.json", uuid::Uuid::new_v4()));
        let mut file = File::options()
            .write(true)
            .create_new(true)
            .custom_flags(FILE_FLAG_DELETE_ON_CLOSE)
            .open(&path)?;
        file.write_all(content.as_bytes())?;
        self.files.push(file);
        Ok(path)
    }

    pub fn start(&mut self, invocation: &Invocation) -> io::Result<(Process, Pipes)> {
        // This also drops the trailing dots and spaces that would hide an extension.
        let path = std::path::absolute(locate::from_host(invocation.cwd, invocation.path))?;
        if has_extension(&path, ["bat", "cmd"]) {
            let reason =
                "it is a batch file, whose arguments cmd.exe would read as commands; name the .exe instead";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, reason));
        }
        if invocation.secret.is_some() {
            let reason = "on Windows it can't read a credential from a descriptor";
            return Err(io::Error::new(io::ErrorKind::Unsupported, reason));
        }
        let (stdin, child_stdin) = pipe()?;
        let (stdout, child_stdout) = pipe()?;
        let (stderr, child_stderr) = pipe()?;

        let stdio = [child_stdin, child_stdout, child_stderr].map(OwnedHandle::from);
        let (id, handle) = spawn::spawn(&path, invocation, &stdio, &self.job)?;
        let job = Arc::clone(&self.job);
        Ok((
            Process { id, handle: Arc::new(handle), job, ended_by: AtomicU8::new(0) },
            Pipes { stdin, stdout, stderr },
        ))
    }
}

/// The host's end and the child's. It is a named pipe because anonymous ones can only be read by blocking.
fn pipe() -> io::Result<(OwnedHandle, File)> {
    let name = PathBuf::from(format!(r"\\.\pipe\claude-agent-{}", uuid::Uuid::new_v4()));
    let wide = spawn::wide(&name)?;
    let access = PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE;
    // SAFETY: the name is terminated, and null asks for default security. The handle is new, so ours alone.
    let ours = unsafe {
        let mode = PIPE_REJECT_REMOTE_CLIENTS;
        let handle = CreateNamedPipeW(wide.as_ptr(), access, mode, 1, PIPE_BYTES, PIPE_BYTES, 0, ptr::null());
        HandleOrInvalid::from_raw_handle(handle)
    };
    let ours = OwnedHandle::try_from(ours).map_err(|_| io::Error::last_os_error())?;
    // The pipe takes one client, so if this succeeds nobody else is connected.
    Ok((ours, File::options().read(true).write(true).open(name)?))
}

/// The host's ends, not yet tied to a runtime.
pub struct Pipes {
    stdin: OwnedHandle,
    stdout: OwnedHandle,
    stderr: OwnedHandle,
}

impl Pipes {
    pub fn register(self) -> io::Result<(Input, Output, Output)> {
        // SAFETY: each is the overlapped server end of a named pipe, and we give up our ownership of it.
        let register = |pipe: OwnedHandle| unsafe { Output::from_raw_handle(pipe.into_raw_handle()) };
        Ok((register(self.stdin)?, register(self.stdout)?, register(self.stderr)?))
    }
}

const TERMINATED: u8 = 1;
const KILLED: u8 = 2;
/// The exit code of a process that we end, as with Node's `kill`.
const ENDED_BY_US: u32 = 1;

pub struct Process {
    id: u32,
    handle: Arc<OwnedHandle>,
    job: Arc<OwnedHandle>,
    ended_by: AtomicU8,
}

impl Process {
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Windows has no way to ask, so this differs from `kill` only in the signal that is reported.
    pub fn terminate(&self) {
        self.end(TERMINATED);
    }

    pub fn kill(&self) {
        self.end(KILLED);
    }

    fn end(&self, how: u8) {
        self.ended_by.fetch_max(how, Ordering::SeqCst);
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), ENDED_BY_US) };
    }

    /// Resolves once the whole tree has ended.
    pub async fn wait(&self) -> Exit {
        let handle = Arc::clone(&self.handle);
        reaper::block_on_thread(move || _ = outlasts(&handle, INFINITE)).await;
        while outlasts(&self.handle, 0) {
            sleep(POLL_INTERVAL).await;
        }
        let mut code = 0;
        // SAFETY: the handle is open, and `code` is writable.
        let known = unsafe { GetExitCodeProcess(self.handle.as_raw_handle(), &mut code) } != 0;
        let exit = match (self.ended_by.load(Ordering::SeqCst), code) {
            (TERMINATED, ENDED_BY_US) => Exit { code: None, signal: Some("SIGTERM".into()) },
            (KILLED, ENDED_BY_US) => Exit { code: None, signal: Some("SIGKILL".into()) },
            _ => Exit { code: known.then_some(code.cast_signed()), signal: None },
        };
        self.kill();
        let start = Instant::now();
        while self.has_members() && start.elapsed() < SWEEP_LIMIT {
            sleep(POLL_INTERVAL).await;
        }
        exit
    }

    fn has_members(&self) -> bool {
        let mut counts = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let (class, size) = (JobObjectBasicAccountingInformation, size_of_val(&counts) as u32);
        let target = ptr::from_mut(&mut counts).cast();
        // SAFETY: the handle is open, and the structure and size are those of the class.
        unsafe { QueryInformationJobObject(self.job.as_raw_handle(), class, target, size, ptr::null_mut()) };
        counts.ActiveProcesses > 0
    }
}

/// Whether the process is still running after that long.
fn outlasts(process: &OwnedHandle, milliseconds: u32) -> bool {
    // SAFETY: the handle is open.
    unsafe { WaitForSingleObject(process.as_raw_handle(), milliseconds) == WAIT_TIMEOUT }
}

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// There is none here: Node has already put the child in a job object of its own, which ends with the host.
pub enum Adoption {}

impl Adoption {
    pub fn of(_: u32) -> Option<Self> {
        None
    }

    pub async fn end(self) {}
}
