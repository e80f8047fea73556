//! Runs a command on what looks like a kernel without pidfds.

use std::os::unix::process::CommandExt;

/// One step of a seccomp filter: operation, jump if true, jump if false, operand.
#[repr(C)]
struct Step(u16, u8, u8, u32);

#[repr(C)]
struct Filter(u16, *const Step);

extern "C" {
    fn prctl(option: i32, ...) -> i32;
}

const SET_NO_NEW_PRIVS: i32 = 38;
const SET_SECCOMP: i32 = 22;

fn main() {
    // Fails pidfd_send_signal, pidfd_open and clone3 with ENOSYS.
    let steps = [
        Step(0x20, 0, 0, 0),
        Step(0x15, 3, 0, 424),
        Step(0x15, 2, 0, 434),
        Step(0x15, 1, 0, 435),
        Step(0x06, 0, 0, 0x7fff_0000),
        Step(0x06, 0, 0, 0x0005_0026),
    ];
    // SAFETY: these are the arguments that prctl(2) gives for each option, and the kernel copies the filter.
    unsafe {
        assert_eq!(prctl(SET_NO_NEW_PRIVS, 1usize, 0usize, 0usize, 0usize), 0);
        assert_eq!(prctl(SET_SECCOMP, 2usize, &Filter(steps.len() as u16, steps.as_ptr())), 0);
    }
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    panic!("{}", std::process::Command::new(&args[0]).args(&args[1..]).exec());
}
