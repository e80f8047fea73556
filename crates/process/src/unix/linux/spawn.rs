//! Starts a child that gets a signal when the host dies, without copying the host's memory.

use std::ffi::{c_int, c_void};
use std::os::fd::AsRawFd;
use std::sync::atomic::{AtomicI32, Ordering};
use std::{io, mem, ptr};

use rustix::process::{
    Pid, Resource, Rlimit, Signal, chdir, getpid, getppid, set_parent_process_death_signal, setrlimit, setsid,
};

use super::marks_by_limit;
use crate::unix::exec::{Exec, Role};
use crate::unix::pid::OwnedPid;

const CHILD_STACK_BYTES: usize = 64 * 1024;
const LAST_SIGNAL: c_int = 64;

/// What the child reads and writes in the memory that it shares with us until it execs.
struct Shared<'a> {
    exec: &'a Exec<'a>,
    host: Pid,
    limit: Option<Rlimit>,
    error: AtomicI32,
}

/// `posix_spawn` can't set the parent-death signal, and `fork` would stall every thread of a large host while
/// it copied the page tables. So this does what `posix_spawn` does inside.
pub fn spawn(exec: &Exec) -> io::Result<OwnedPid> {
    let current = match exec.role {
        Role::Cli(mark) => Some(mark.0),
        // If this host is itself in a tree, its watchdog must not be swept up with that.
        Role::Watchdog => None,
    };
    let limit = marks_by_limit().then_some(Rlimit { current, maximum: None });
    let shared = Shared { exec, host: getpid(), limit, error: AtomicI32::new(0) };
    let mut stack = Box::<[u128]>::new_uninit_slice(CHILD_STACK_BYTES / size_of::<u128>());
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;

    // SAFETY: CLONE_VFORK suspends this thread until the child has exec'd or exited, so `stack` (aligned, and
    // passed by its top) and `shared` outlive its use of them. Signals are blocked meanwhile, so none of the
    // host's handlers can run in the child. Zeroes are a valid `sigset_t`, and a new pid is positive.
    let pid = unsafe {
        let (mut all, mut before) = (mem::zeroed(), mem::zeroed());
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_SETMASK, &all, &mut before);
        let top = stack.as_mut_ptr_range().end.cast();
        let pid = check(libc::clone(child_main, top, flags, ptr::from_ref(&shared).cast_mut().cast()));
        libc::pthread_sigmask(libc::SIG_SETMASK, &before, ptr::null_mut());
        OwnedPid::new(Pid::from_raw_unchecked(pid?))
    };
    match shared.error.load(Ordering::Acquire) {
        0 => Ok(pid),
        error => {
            pid.reap();
            Err(io::Error::from_raw_os_error(error))
        }
    }
}

extern "C" fn child_main(shared: *mut c_void) -> c_int {
    // SAFETY: `spawn` passed this pointer, and is suspended for as long as we use it.
    let shared = unsafe { &*shared.cast::<Shared>() };
    if let Err(error) = become_program(shared) {
        shared.error.store(error.raw_os_error().unwrap_or(libc::EINVAL), Ordering::Release);
    }
    127
}

/// Runs in the host's memory while its other threads go on: it must not allocate, lock or panic.
fn become_program(Shared { exec, host, limit, .. }: &Shared) -> io::Result<()> {
    if let Role::Watchdog = exec.role {
        _ = setsid();
    } else {
        _ = set_parent_process_death_signal(Some(Signal::TERM));
        // The host may have died too early for that. `None` is a parent outside our pid namespace.
        if getppid().is_some_and(|parent| parent != *host) {
            return Err(io::Error::from_raw_os_error(libc::ESRCH));
        }
    }
    if let Some(limit) = *limit {
        _ = setrlimit(Resource::Locks, limit);
    }
    if let Some(cwd) = &exec.cwd {
        chdir(cwd.as_c_str())?;
    }
    // SAFETY: these are plain system calls, which change the child alone. The pointers are to locals and to
    // the terminated strings and arrays in `exec`. Zeroes are a valid `sigset_t`.
    unsafe {
        for (fd, number) in exec.descriptors.iter().zip(0..) {
            check(libc::dup2(fd.as_raw_fd(), number))?;
        }
        // Node ignores SIGPIPE and SIGXFSZ, and exec would pass that on.
        for signal in 1..=LAST_SIGNAL {
            libc::signal(signal, libc::SIG_DFL);
        }
        libc::sigprocmask(libc::SIG_SETMASK, &mem::zeroed(), ptr::null_mut());
        check(libc::execve(exec.path.as_ptr(), exec.argv.as_ptr(), exec.envp.as_ptr())).map(drop)
    }
}

fn check(result: c_int) -> io::Result<c_int> {
    if result == -1 { Err(io::Error::last_os_error()) } else { Ok(result) }
}
