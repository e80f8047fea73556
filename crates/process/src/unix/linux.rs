//! Linux: a spawn that copies no memory, the parent-death signal, and the search of `/proc`.
//!
//! A tree's mark is the soft value of `RLIMIT_LOCKS`, a limit that the kernel has not enforced since 2.4.25.
//! Unlike a variable it survives `env -i` and daemons that overwrite their environment, and one system call
//! reads it. Unlike a subreaper, it leaves the CLI no zombies to collect.

use std::ffi::{c_int, c_void};
use std::os::fd::{AsRawFd, BorrowedFd};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicI32, AtomicUsize, Ordering};
use std::{fs, io, mem, ptr};

use libc::pid_t;

use super::exec::{Exec, OwnedPid, Role};
use super::mark::Entry;

const CHILD_STACK_BYTES: usize = 64 * 1024;
const LAST_SIGNAL: c_int = 64;

/// What the child reads and writes in the memory that it shares with us until it execs.
struct Handover<'a> {
    exec: &'a Exec<'a>,
    host: pid_t,
    limit: Option<u64>,
    error: AtomicI32,
}

/// `posix_spawn` can't set the parent-death signal, and `fork` would stall every thread of a large host while
/// it copied the page tables. So this does what `posix_spawn` does inside.
pub fn spawn(exec: &Exec) -> io::Result<OwnedPid> {
    let limit = match exec.role {
        Role::Cli(mark) => mark.limit(),
        // If this host is itself in a tree, its watchdog must not be swept up with that.
        Role::Watchdog => marks_by_limit().then_some(libc::RLIM_INFINITY),
    };
    let handover = Handover { exec, host: std::process::id().cast_signed(), limit, error: AtomicI32::new(0) };
    let mut stack = Box::<[u128]>::new_uninit_slice(CHILD_STACK_BYTES / size_of::<u128>());
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;

    // SAFETY: CLONE_VFORK suspends this thread until the child has exec'd or exited, so `stack` (aligned, and
    // passed by its top) and `handover` outlive its use of them. Signals are blocked meanwhile, so none of the
    // host's handlers can run in the child. Zeroes are a valid `sigset_t`.
    let pid = unsafe {
        let (mut all, mut before) = (mem::zeroed(), mem::zeroed());
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_SETMASK, &all, &mut before);
        let top = stack.as_mut_ptr_range().end.cast();
        let pid = check(libc::clone(child_main, top, flags, ptr::from_ref(&handover).cast_mut().cast()));
        libc::pthread_sigmask(libc::SIG_SETMASK, &before, ptr::null_mut());
        OwnedPid::new(pid?)
    };
    match handover.error.load(Ordering::Acquire) {
        0 => Ok(pid),
        error => {
            pid.reap();
            Err(io::Error::from_raw_os_error(error))
        }
    }
}

extern "C" fn child_main(handover: *mut c_void) -> c_int {
    // SAFETY: `spawn` passed this pointer, and is suspended for as long as we use it.
    let handover = unsafe { &*handover.cast::<Handover>() };
    if let Err(error) = become_program(handover) {
        handover.error.store(error.raw_os_error().unwrap_or(libc::EINVAL), Ordering::Release);
    }
    127
}

/// Runs in the host's memory while its other threads go on: it must not allocate, lock or panic.
fn become_program(Handover { exec, host, limit, .. }: &Handover) -> io::Result<()> {
    // SAFETY: these are plain system calls, which change the child alone. The pointers are to locals and to
    // the terminated strings and arrays in `exec`. Zeroes are a valid `sigset_t`.
    unsafe {
        // Node ignores SIGPIPE and SIGXFSZ, and exec would pass that on.
        for signal in 1..=LAST_SIGNAL {
            libc::signal(signal, libc::SIG_DFL);
        }
        if let Role::Watchdog = exec.role {
            libc::setsid();
        } else {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGTERM as libc::c_ulong);
            // The host may have died too early for that. 0 is a parent outside our pid namespace.
            if ![*host, 0].contains(&libc::getppid()) {
                return Err(io::Error::from_raw_os_error(libc::ESRCH));
            }
        }
        if let Some(limit) = *limit {
            libc::setrlimit(
                libc::RLIMIT_LOCKS,
                &libc::rlimit { rlim_cur: limit, rlim_max: libc::RLIM_INFINITY },
            );
        }
        for (fd, number) in exec.stdio.iter().zip([0, 1, 2]) {
            check(libc::dup2(fd.as_raw_fd(), number))?;
        }
        if let Some(cwd) = &exec.cwd {
            check(libc::chdir(cwd.as_ptr()))?;
        }
        libc::sigprocmask(libc::SIG_SETMASK, &mem::zeroed(), ptr::null_mut());
        check(libc::execve(exec.path.as_ptr(), exec.argv.as_ptr(), exec.envp.as_ptr())).map(drop)
    }
}

fn check(result: c_int) -> io::Result<c_int> {
    if result == -1 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

/// Not under a hard limit, nor in a sandbox that refuses to set or show this one.
pub fn marks_by_limit() -> bool {
    static USABLE: LazyLock<bool> = LazyLock::new(|| {
        lock_limit(0).is_ok_and(|limit| {
            // SAFETY: the pointer is to a local. This sets the limit to what it already is.
            limit.rlim_max == libc::RLIM_INFINITY
                && unsafe { libc::setrlimit(libc::RLIMIT_LOCKS, &limit) } == 0
        }) && published_lock_limit("self").is_some()
    });
    *USABLE
}

/// The function of `watchdog.sh` that finds marks here.
pub fn watchdog_search() -> Option<&'static str> {
    proc_is_ours().then(|| if marks_by_limit() { "by_limit" } else { "by_variable axeww" })
}

pub fn set_limit_of_child(pid: pid_t, mark: u64) -> bool {
    let limit = libc::rlimit { rlim_cur: mark, rlim_max: libc::RLIM_INFINITY };
    marks_by_limit()
        && parent_if_alive(pid) == Some(std::process::id().cast_signed())
        // SAFETY: `limit` is a local, and the null pointer means that the old limit is not wanted.
        && unsafe { libc::prlimit(pid, libc::RLIMIT_LOCKS, &limit, ptr::null_mut()) } == 0
}

pub fn processes_with_limit(mark: u64) -> Vec<pid_t> {
    let bears_mark = |pid: pid_t| match lock_limit(pid) {
        Ok(limit) => limit.rlim_cur == mark,
        // One that changed its user or group keeps its limits from `prlimit`, yet may be ours to signal.
        Err(_) => may_signal(pid) && published_lock_limit(&pid.to_string()) == Some(mark.to_string()),
    };
    pids().filter(|&pid| bears_mark(pid) && parent_if_alive(pid).is_some()).collect()
}

pub fn processes(variable: &[u8]) -> Vec<Entry> {
    let entry = |pid| {
        let parent = parent_if_alive(pid)?;
        let environment = fs::read(format!("/proc/{pid}/environ")).unwrap_or_default();
        Some(Entry {
            pid,
            parent,
            has_variable: environment.split(|&byte| byte == 0).any(|entry| entry == variable),
        })
    };
    pids().filter(|&pid| may_signal(pid)).filter_map(entry).collect()
}

fn pids() -> impl Iterator<Item = pid_t> {
    let entries = proc_is_ours().then(|| fs::read_dir("/proc").ok()).flatten();
    entries.into_iter().flatten().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
}

/// The `/proc` of another pid namespace lists numbers that mean other processes here.
fn proc_is_ours() -> bool {
    static OURS: LazyLock<bool> = LazyLock::new(|| {
        fs::read_link("/proc/self")
            .is_ok_and(|link| link.as_os_str() == std::process::id().to_string().as_str())
    });
    *OURS
}

fn may_signal(pid: pid_t) -> bool {
    // SAFETY: `kill` takes no pointer, and signal 0 is never delivered.
    unsafe { libc::kill(pid, 0) == 0 }
}

fn lock_limit(pid: pid_t) -> io::Result<libc::rlimit> {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: `limit` is writable, and the null pointer means that nothing is set.
    check(unsafe { libc::prlimit(pid, libc::RLIMIT_LOCKS, ptr::null(), &mut limit) }).map(|_| limit)
}

fn published_lock_limit(process: &str) -> Option<String> {
    let limits = fs::read_to_string(format!("/proc/{process}/limits")).ok()?;
    limits.split_once("Max file locks")?.1.split_whitespace().next().map(str::to_owned)
}

fn parent_if_alive(pid: pid_t) -> Option<pid_t> {
    let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // The program's name comes before these fields, in brackets, and may hold anything.
    let stat = String::from_utf8_lossy(&stat);
    let mut fields = stat.rsplit_once(')')?.1.split_whitespace();
    let (state, parent, threads) = (fields.next()?, fields.next()?, fields.nth(15)?);
    // A process whose first thread has ended looks like a zombie while the others run.
    let dead = matches!(state, "Z" | "X") && matches!(threads, "0" | "1");
    if dead { None } else { parent.parse().ok() }
}

/// One of the few large pipes that a host allows itself. Once a user's pipes total 64 MiB, the kernel gives
/// every new pipe of that user, in any program, only two pages.
pub struct PipeShare(());

static LARGE_PIPES: AtomicUsize = AtomicUsize::new(0);

/// A larger buffer lets a fast writer and its reader wake each other less often.
pub fn enlarge_pipe(pipe: BorrowedFd) -> Option<PipeShare> {
    const MOST_PIPES: usize = 4;
    const BYTES: c_int = 1024 * 1024;
    let share = PipeShare(());
    let available = LARGE_PIPES.fetch_add(1, Ordering::Relaxed) < MOST_PIPES;
    // SAFETY: the descriptor is open, and this command takes an integer.
    (available && unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETPIPE_SZ, BYTES) } != -1).then_some(share)
}

impl Drop for PipeShare {
    fn drop(&mut self) {
        LARGE_PIPES.fetch_sub(1, Ordering::Relaxed);
    }
}
