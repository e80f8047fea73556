//! `CreateProcessW`, called directly.
//!
//! `std::process::Command` gives the child every inheritable handle of the host, such as the pipes that
//! `child_process` is making for another child at that moment. Those pipes would then stay open too long.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::path::Path;
use std::{env, io, ptr};

use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::System::Threading::{
    CREATE_NO_WINDOW, CREATE_UNICODE_ENVIRONMENT, CreateProcessW, DeleteProcThreadAttributeList,
    EXTENDED_STARTUPINFO_PRESENT, InitializeProcThreadAttributeList, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
    PROC_THREAD_ATTRIBUTE_JOB_LIST, PROCESS_INFORMATION, STARTF_USESTDHANDLES, STARTUPINFOEXW,
    UpdateProcThreadAttribute,
};

use super::check;
use crate::Invocation;

/// Programs misbehave without these, so Node adds them to any environment that lacks them.
const REQUIRED_VARIABLES: [&str; 11] = [
    "HOMEDRIVE",
    "HOMEPATH",
    "LOGONSERVER",
    "PATH",
    "SYSTEMDRIVE",
    "SYSTEMROOT",
    "TEMP",
    "USERDOMAIN",
    "USERNAME",
    "USERPROFILE",
    "WINDIR",
];

/// Starts the program inside `job`. Returns its id and handle.
pub fn spawn(
    path: &Path,
    invocation: &Invocation,
    stdio: &[OwnedHandle; 3],
    job: &OwnedHandle,
) -> io::Result<(u32, OwnedHandle)> {
    let program = wide(path)?;
    let words = [&*path.to_string_lossy()].map(quote).into_iter();
    let mut line = wide(Vec::from_iter(words.chain(invocation.args.iter().map(|arg| quote(arg)))).join(" "))?;
    let environment = environment_block(invocation.env)?;
    let cwd = invocation.cwd.map(|cwd| wide(std::path::absolute(cwd)?)).transpose()?;
    let handles = stdio.each_ref().map(AsRawHandle::as_raw_handle);
    let jobs = [job.as_raw_handle()];

    let mut startup = STARTUPINFOEXW::default();
    let info = &mut startup.StartupInfo;
    info.cb = size_of::<STARTUPINFOEXW>() as u32;
    info.dwFlags = STARTF_USESTDHANDLES;
    [info.hStdInput, info.hStdOutput, info.hStdError] = handles;
    let attributes =
        [(PROC_THREAD_ATTRIBUTE_HANDLE_LIST, &handles[..]), (PROC_THREAD_ATTRIBUTE_JOB_LIST, &jobs)];
    let mut child = PROCESS_INFORMATION::default();

    // SAFETY: the handles are open. The list has the size that the first call asks for, and it is initialised
    // before use. It and all else that is pointed to outlive `CreateProcessW`, and the strings are terminated.
    // The two handles that come back are new, so ours alone.
    unsafe {
        let mut bytes = 0;
        InitializeProcThreadAttributeList(ptr::null_mut(), attributes.len() as u32, 0, &mut bytes);
        let mut storage = vec![0_usize; bytes.div_ceil(size_of::<usize>())];
        let list = storage.as_mut_ptr().cast();
        check(InitializeProcThreadAttributeList(list, attributes.len() as u32, 0, &mut bytes))?;
        startup.lpAttributeList = list;
        let mut create = || {
            for (name, values) in attributes {
                let (value, size) = (values.as_ptr().cast(), size_of_val(values));
                check(UpdateProcThreadAttribute(
                    list,
                    0,
                    name as usize,
                    value,
                    size,
                    ptr::null_mut(),
                    ptr::null(),
                ))?;
            }
            // As late as can be, since `child_process` would pass them on in its turn.
            for &handle in &handles {
                check(SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT))?;
            }
            check(CreateProcessW(
                program.as_ptr(),
                line.as_mut_ptr(),
                ptr::null(),
                ptr::null(),
                true.into(),
                CREATE_NO_WINDOW | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT,
                environment.as_ptr().cast(),
                cwd.as_ref().map_or(ptr::null(), Vec::as_ptr),
                ptr::from_ref(&startup).cast(),
                &mut child,
            ))
        };
        let created = create();
        DeleteProcThreadAttributeList(list);
        created?;
        drop(OwnedHandle::from_raw_handle(child.hThread));
        Ok((child.dwProcessId, OwnedHandle::from_raw_handle(child.hProcess)))
    }
}

/// Quotes an argument by the rules of the C runtime: backslashes are doubled only before a quote.
fn quote(argument: &str) -> String {
    if !argument.is_empty() && !argument.contains([' ', '\t', '"']) {
        return argument.into();
    }
    let mut quoted = String::from('"');
    let mut backslashes = 0;
    for character in argument.chars() {
        if character == '"' {
            quoted.push_str(&"\\".repeat(backslashes + 1));
        }
        backslashes = if character == '\\' { backslashes + 1 } else { 0 };
        quoted.push(character);
    }
    quoted + &"\\".repeat(backslashes) + "\""
}

/// Windows wants the names sorted and unique, whatever their case.
fn environment_block(variables: &[(String, String)]) -> io::Result<Vec<u16>> {
    let required = REQUIRED_VARIABLES.iter().filter_map(|&name| Some((name, env::var_os(name)?)));
    let given = variables.iter().map(|(name, value)| (name.as_str(), OsString::from(value)));
    let sorted = BTreeMap::from_iter(required.chain(given).map(|entry| (entry.0.to_uppercase(), entry)));
    let mut block = Vec::new();
    for (name, value) in sorted.values() {
        block.extend(name.encode_utf16().chain([b'='.into()]).chain(wide(value)?));
    }
    block.extend([0, 0]);
    Ok(block)
}

/// A string with a NUL at its end, and nowhere else.
pub fn wide(text: impl AsRef<OsStr>) -> io::Result<Vec<u16>> {
    if text.as_ref().as_encoded_bytes().contains(&0) {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    Ok(text.as_ref().encode_wide().chain([0]).collect())
}
