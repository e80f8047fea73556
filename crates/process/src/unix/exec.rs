//! One child process: what it takes to start it, and the right to signal and reap it.

use std::ffi::{CString, c_char, c_int};
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::Mutex;
use std::{io, mem, ptr};

use libc::pid_t;

use super::mark::Mark;
use super::{names, os};
use crate::{Exit, lock};

#[derive(Clone, Copy)]
pub enum Role {
    /// Stays in the host's process group, as Node's children do, so Ctrl-C and Ctrl-Z reach it.
    #[cfg_attr(target_os = "macos", expect(dead_code, reason = "the mark is only a variable there"))]
    Cli(Mark),
    /// Gets a session of its own, out of reach of whatever ends the host's group.
    Watchdog,
}

/// Everything is laid out beforehand, because the child may not allocate.
pub struct Exec<'a> {
    pub path: CString,
    pub argv: CStrings,
    pub envp: CStrings,
    pub cwd: Option<CString>,
    /// Each is above 2, so putting one in place never overwrites another.
    pub stdio: [BorrowedFd<'a>; 3],
    pub role: Role,
}

impl<'a> Exec<'a> {
    pub fn new<'s>(
        path: &Path,
        argv: impl IntoIterator<Item = &'s str>,
        env: impl IntoIterator<Item = String>,
        cwd: Option<&str>,
        stdio: [BorrowedFd<'a>; 3],
        role: Role,
    ) -> io::Result<Self> {
        Ok(Self {
            path: CString::new(path.as_os_str().as_bytes())?,
            argv: CStrings::new(argv)?,
            envp: CStrings::new(env)?,
            cwd: cwd.map(CString::new).transpose()?,
            stdio,
            role,
        })
    }

    pub fn spawn(&self) -> io::Result<OwnedPid> {
        os::spawn(self)
    }
}

/// A null-terminated array of C strings.
pub struct CStrings {
    _strings: Vec<CString>,
    pointers: Vec<*const c_char>,
}

impl CStrings {
    fn new(items: impl IntoIterator<Item = impl Into<Vec<u8>>>) -> io::Result<Self> {
        let strings = items.into_iter().map(CString::new).collect::<Result<Vec<_>, _>>()?;
        let pointers = strings.iter().map(|string| string.as_ptr()).chain([ptr::null()]).collect();
        Ok(Self { _strings: strings, pointers })
    }

    pub fn as_ptr(&self) -> *const *const c_char {
        self.pointers.as_ptr()
    }
}

/// The reading end, then the writing end. Both close on exec.
pub fn pipe() -> io::Result<(OwnedFd, OwnedFd)> {
    let (reader, writer) = io::pipe()?;
    Ok((above_stdio(reader.into())?, above_stdio(writer.into())?))
}

/// A host that has closed its own stdio gets those numbers back first.
pub fn above_stdio(fd: OwnedFd) -> io::Result<OwnedFd> {
    if fd.as_raw_fd() > 2 { Ok(fd) } else { fd.try_clone() }
}

/// A child of ours. Its pid can't pass to another process before it is reaped, and it is never signalled after.
pub struct OwnedPid {
    id: pid_t,
    reaped: Mutex<bool>,
}

impl OwnedPid {
    pub fn new(id: pid_t) -> Self {
        Self { id, reaped: Mutex::new(false) }
    }

    pub fn id(&self) -> pid_t {
        self.id
    }

    pub fn signal(&self, signal: c_int) {
        let reaped = lock(&self.reaped);
        if !*reaped {
            // SAFETY: `kill` takes no pointer, and the lock keeps the pid ours.
            unsafe { libc::kill(self.id, signal) };
        }
    }

    pub fn is_running(&self) -> bool {
        self.wait(libc::WNOWAIT | libc::WNOHANG).is_ok_and(|info| info.si_signo == 0)
    }

    /// Blocks until the process has ended.
    pub fn reap(&self) -> Exit {
        let ended = self.wait(libc::WNOWAIT);
        *lock(&self.reaped) = true;
        let Ok(info) = ended.and_then(|_| self.wait(0)) else { return Exit::default() };
        // SAFETY: `waitid` succeeded, so this describes a SIGCHLD, which has a status.
        let status = unsafe { info.si_status() };
        match info.si_code {
            libc::CLD_EXITED => Exit { code: Some(status & 0xff), signal: None },
            _ => Exit { code: None, signal: Some(names::signal_name(status)) },
        }
    }

    fn wait(&self, flags: c_int) -> io::Result<libc::siginfo_t> {
        loop {
            // SAFETY: all zeroes are a valid `siginfo_t`.
            let mut info: libc::siginfo_t = unsafe { mem::zeroed() };
            // SAFETY: `info` is writable for the length of the call.
            if unsafe { libc::waitid(libc::P_PID, self.id.cast_unsigned(), &mut info, libc::WEXITED | flags) }
                == 0
            {
                return Ok(info);
            }
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
    }
}
