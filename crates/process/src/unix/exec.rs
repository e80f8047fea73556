//! What it takes to start a child process.

use std::ffi::{CString, c_char};
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::{io, ptr};

use super::mark::Mark;
use super::os;
use super::pid::OwnedPid;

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
    /// They become the child's 0, 1, 2 and, if there is a fourth, 3. See [`above_reserved`].
    pub descriptors: &'a [BorrowedFd<'a>],
    pub role: Role,
}

impl<'a> Exec<'a> {
    pub fn new<'s>(
        path: &Path,
        argv: impl IntoIterator<Item = &'s str>,
        env: impl IntoIterator<Item = String>,
        cwd: Option<&str>,
        descriptors: &'a [BorrowedFd<'a>],
        role: Role,
    ) -> io::Result<Self> {
        Ok(Self {
            path: CString::new(path.as_os_str().as_bytes())?,
            argv: CStrings::new(argv)?,
            envp: CStrings::new(env)?,
            cwd: cwd.map(CString::new).transpose()?,
            descriptors,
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
    Ok((above_reserved(reader.into())?, above_reserved(writer.into())?))
}

/// Moves a descriptor out of 0 to 3, so that putting one in place in the child never overwrites another.
pub fn above_reserved(fd: OwnedFd) -> io::Result<OwnedFd> {
    const FIRST_FREE: i32 = 4;
    Ok(if fd.as_raw_fd() >= FIRST_FREE { fd } else { rustix::io::fcntl_dupfd_cloexec(fd, FIRST_FREE)? })
}
