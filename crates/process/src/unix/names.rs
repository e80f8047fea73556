//! Signals and errors by the names that Node gives them.

use std::ffi::c_int;

macro_rules! name_of {
    ($number:expr, $($name:ident)*) => {
        match $number {
            $(libc::$name => Some(stringify!($name)),)*
            _ => None,
        }
    };
}

pub fn signal_name(signal: c_int) -> String {
    name_of!(signal,
        SIGHUP SIGINT SIGQUIT SIGILL SIGTRAP SIGABRT SIGBUS SIGFPE SIGKILL SIGUSR1 SIGSEGV SIGUSR2
        SIGPIPE SIGALRM SIGTERM SIGXCPU SIGXFSZ SIGVTALRM SIGPROF SIGIO SIGSYS
    )
    .map_or_else(|| format!("SIG{signal}"), str::to_owned)
}

pub fn error_name(error: c_int) -> Option<&'static str> {
    name_of!(error,
        E2BIG EACCES EAGAIN EINVAL EIO EISDIR ELOOP EMFILE ENAMETOOLONG ENFILE ENOENT ENOEXEC ENOMEM
        ENOSPC ENOTDIR EPERM EROFS ETXTBSY
    )
}
