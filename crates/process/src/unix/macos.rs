//! macOS: `posix_spawn`, and the search of the process table.
//!
//! There is no parent-death signal here, so only the watchdog ends the trees of a host that dies.

use std::ffi::{c_int, c_short};
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::{io, mem, ptr};

use libc::{pid_t, posix_spawn_file_actions_t, posix_spawnattr_t};
use rustix::process::Pid;

use super::exec::{Exec, Role};
use super::mark::Mark;
use super::members::{Entry, Tree};
use super::pid::OwnedPid;

/// From <sys/spawn.h>.
const POSIX_SPAWN_SETSID: c_int = 0x0400;

struct Actions(posix_spawn_file_actions_t);
struct Attributes(posix_spawnattr_t);

impl Drop for Actions {
    fn drop(&mut self) {
        // SAFETY: it is either initialised or null, which is refused harmlessly.
        unsafe { libc::posix_spawn_file_actions_destroy(&mut self.0) };
    }
}

impl Drop for Attributes {
    fn drop(&mut self) {
        // SAFETY: it is either initialised or null, which is refused harmlessly.
        unsafe { libc::posix_spawnattr_destroy(&mut self.0) };
    }
}

pub fn spawn(exec: &Exec) -> io::Result<OwnedPid> {
    // Pipes can't be made close-on-exec atomically here, so the child gets no descriptor but those named.
    let mut flags =
        libc::POSIX_SPAWN_CLOEXEC_DEFAULT | libc::POSIX_SPAWN_SETSIGDEF | libc::POSIX_SPAWN_SETSIGMASK;
    if let Role::Watchdog = exec.role {
        flags |= POSIX_SPAWN_SETSID;
    }
    let (mut actions, mut attributes) = (Actions(ptr::null_mut()), Attributes(ptr::null_mut()));
    let (all_signals, no_signals): (libc::sigset_t, libc::sigset_t) = (!0, 0);
    let mut pid = 0;
    // SAFETY: both objects are initialised before use. The other pointers are to locals and to the terminated
    // strings and arrays in `exec`, which `posix_spawn` only reads.
    unsafe {
        check(libc::posix_spawn_file_actions_init(&mut actions.0))?;
        check(libc::posix_spawnattr_init(&mut attributes.0))?;
        check(libc::posix_spawnattr_setflags(&mut attributes.0, flags as c_short))?;
        check(libc::posix_spawnattr_setsigdefault(&mut attributes.0, &all_signals))?;
        check(libc::posix_spawnattr_setsigmask(&mut attributes.0, &no_signals))?;
        for (fd, number) in exec.descriptors.iter().zip(0..) {
            check(libc::posix_spawn_file_actions_adddup2(&mut actions.0, fd.as_raw_fd(), number))?;
        }
        if let Some(cwd) = &exec.cwd {
            check(libc::posix_spawn_file_actions_addchdir_np(&mut actions.0, cwd.as_ptr()))?;
        }
        let (argv, envp) = (exec.argv.as_ptr().cast(), exec.envp.as_ptr().cast());
        check(libc::posix_spawn(&mut pid, exec.path.as_ptr(), &actions.0, &attributes.0, argv, envp))?;
    }
    Pid::from_raw(pid).map(OwnedPid::new).ok_or_else(|| io::Error::other("posix_spawn gave no pid"))
}

fn check(error: c_int) -> io::Result<()> {
    if error == 0 { Ok(()) } else { Err(io::Error::from_raw_os_error(error)) }
}

/// Every limit that macOS has is enforced, and none can be read from outside.
pub fn marks_by_limit() -> bool {
    false
}

pub fn mark_child(_: Pid, _: Mark) -> bool {
    false
}

pub fn search_by_limit(_: &[&Tree], _: bool) -> Option<Vec<Entry>> {
    None
}

pub fn pidfd(_: Pid) -> Option<OwnedFd> {
    None
}

#[derive(Clone, Copy)]
pub struct Epoch;

impl Epoch {
    pub fn now() -> Self {
        Self
    }
}

/// The function of `watchdog.sh` that finds marks here.
pub fn watchdog_search() -> Option<&'static str> {
    Some("by_ps -axEww")
}

/// The processes of this user, each with the mark in its environment.
pub fn process_table() -> Vec<Entry> {
    // SAFETY: `sysconf` takes no pointer.
    let most_bytes = unsafe { libc::sysconf(libc::_SC_ARG_MAX) };
    let mut buffer = vec![0; usize::try_from(most_bytes).unwrap_or(0)];
    let entry = |pid| {
        let info = bsd_info(pid)?;
        Some(Entry {
            pid,
            parent: Pid::from_raw(info.pbi_ppid.cast_signed()),
            group: Pid::from_raw(info.pbi_pgid.cast_signed()),
            mark: Mark::in_environment(start_strings(pid, &mut buffer)),
            is_zombie: false,
        })
    };
    list_pids(None).into_iter().filter_map(entry).collect()
}

pub fn children(parent: Pid) -> Vec<Pid> {
    list_pids(Some(parent))
}

fn list_pids(parent: Option<Pid>) -> Vec<Pid> {
    let mut pids: Vec<pid_t> = vec![0; 1024];
    loop {
        let (buffer, bytes) = (pids.as_mut_ptr().cast(), size_of_val(&*pids) as c_int);
        // SAFETY: the size given is that of the buffer, in bytes. Both calls return a count of pids.
        let count = unsafe {
            match parent {
                Some(parent) => libc::proc_listchildpids(parent.as_raw_pid(), buffer, bytes),
                None => libc::proc_listallpids(buffer, bytes),
            }
        };
        let count = usize::try_from(count).unwrap_or(0);
        if count < pids.len() {
            return pids[..count].iter().copied().filter_map(Pid::from_raw).collect();
        }
        pids.resize(pids.len() * 4, 0);
    }
}

/// `None` for a zombie too, and for another user's process.
fn bsd_info(pid: Pid) -> Option<libc::proc_bsdinfo> {
    let size = size_of::<libc::proc_bsdinfo>() as c_int;
    // SAFETY: zeroes are a valid `proc_bsdinfo`, and the size given is its own.
    unsafe {
        let mut info: libc::proc_bsdinfo = mem::zeroed();
        let target = ptr::from_mut(&mut info).cast();
        (libc::proc_pidinfo(pid.as_raw_pid(), libc::PROC_PIDTBSDINFO, 0, target, size) == size)
            .then_some(info)
    }
}

/// The arguments and environment that a process began with, each ended by a NUL. With System Integrity
/// Protection on, Apple's own programs show only their arguments.
fn start_strings(pid: Pid, buffer: &mut [u8]) -> &[u8] {
    let mut name = [libc::CTL_KERN, libc::KERN_PROCARGS2, pid.as_raw_pid()];
    let mut length = buffer.len();
    // SAFETY: the lengths given are those of `name` and `buffer`, and nothing is set.
    let result = unsafe {
        libc::sysctl(name.as_mut_ptr(), 3, buffer.as_mut_ptr().cast(), &mut length, ptr::null_mut(), 0)
    };
    if result == 0 { buffer.get(..length).unwrap_or_default() } else { &[] }
}

/// macOS sizes its pipes by itself.
pub enum LargePipe {}

pub fn enlarge_pipe(_: BorrowedFd) -> Option<LargePipe> {
    None
}
