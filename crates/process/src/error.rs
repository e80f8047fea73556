//! Why a spawn failed. The system gives one error number for many causes, so this looks for the real one.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use types::command::{Argument, Command};

use super::{locate, platform};

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct SpawnError {
    message: String,
    not_found: bool,
    code: Option<&'static str>,
}

impl SpawnError {
    /// Whether it is the executable that is missing.
    pub fn not_found(&self) -> bool {
        self.not_found
    }

    /// The system's error as Node names it: `ENOENT`.
    pub fn code(&self) -> Option<&'static str> {
        self.code
    }

    /// A failure of our own preparations, which the program has no part in.
    pub(super) fn setup(step: &str, error: io::Error) -> Self {
        let message = format!("Failed to spawn Claude Code process: could not {step}: {error}");
        Self { message, not_found: false, code: code_of(&error) }
    }

    /// `path` is where the program was found, if it was. Clients match the first words of these messages.
    pub(super) fn launch(command: &Command, path: Option<&Path>, error: io::Error) -> Self {
        let program = &command.program;
        let cwd = command.cwd.as_deref().filter(|cwd| !cwd.is_empty());
        let bad_cwd = cwd.and_then(directory_fault);
        let Some(path) = path else {
            let hint = match (cwd, bad_cwd) {
                (_, Some(fault)) if Path::new(program).is_relative() => format!(": {fault}"),
                _ if locate::is_bare_name(program) => ": it is in no folder of the CLI's PATH".into(),
                (Some(cwd), _) if Path::new(program).is_relative() => format!(" (relative to {cwd})"),
                _ => String::new(),
            };
            let message = format!("Claude Code native binary not found at {program}{hint}");
            return Self { message, not_found: true, code: Some("ENOENT") };
        };
        let cause = bad_cwd
            .or_else(|| command_fault(command, &error))
            .or_else(|| file_fault(&locate::from_host(cwd, path), &error))
            .unwrap_or_else(|| error.to_string());
        let message =
            format!("Claude Code native binary at {} exists but failed to launch: {cause}", path.display());
        Self { message, not_found: false, code: code_of(&error) }
    }
}

fn directory_fault(cwd: &str) -> Option<String> {
    let fault = match fs::metadata(cwd) {
        Ok(metadata) if !metadata.is_dir() => "is not a directory".into(),
        // Looking inside takes the same permission as entering.
        Ok(_) => format!("cannot be entered: {}", fs::metadata(Path::new(cwd).join(".")).err()?),
        Err(error) if error.kind() == ErrorKind::NotFound => "does not exist".into(),
        Err(error) => format!("cannot be entered: {error}"),
    };
    Some(format!("the working directory (cwd) {cwd} {fault}"))
}

/// Names the argument or variable at fault, but never shows it: it may be a secret.
fn command_fault(command: &Command, error: &io::Error) -> Option<String> {
    let mut flag = "";
    let args = command.args.iter().filter_map(|argument| {
        let Argument::Text(text) = argument else { return None };
        if text.starts_with("--") {
            flag = text.split(['=', ' ', '\0']).next().filter(|name| name.len() < 64).unwrap_or(flag);
        }
        Some((if flag.is_empty() { "an argument".into() } else { format!("the value of {flag}") }, text))
    });
    let env = command.env.iter().map(|(name, value)| (format!("the environment variable {name}"), value));
    let mut values = args.chain(env);
    match code_of(error)? {
        "E2BIG" => {
            let (name, value) = values.max_by_key(|(_, value)| value.len())?;
            Some(format!(
                "its arguments and environment are too large for this system (E2BIG); the largest is {name}, at {} bytes",
                value.len()
            ))
        }
        "EINVAL" => values
            .find(|(_, value)| value.contains('\0'))
            .map(|(name, _)| format!("{name} contains a NUL character")),
        _ => None,
    }
}

fn file_fault(path: &Path, error: &io::Error) -> Option<String> {
    if fs::metadata(path).ok()?.is_dir() {
        return Some("it is a directory".into());
    }
    match code_of(error)? {
        "EACCES" if !platform::is_executable(path) => Some(
            "it is not executable (it lacks the execute permission, or its file system is mounted noexec)"
                .into(),
        ),
        "EACCES" => Some(format!("its interpreter {:?} is not executable", interpreter(path)?)),
        "ENOENT" => Some(match interpreter(path) {
            Some(name) if name.ends_with('\r') => {
                format!("its interpreter {name:?} does not exist: the script has CRLF line endings")
            }
            Some(name) => format!("its interpreter {name:?} does not exist"),
            None => {
                "its dynamic loader does not exist, so it was built for another C library (musl or glibc)"
                    .into()
            }
        }),
        "ENOEXEC" => Some("it is damaged, or was built for another processor or operating system".into()),
        _ => None,
    }
}

/// The program on a script's `#!` line.
fn interpreter(path: &Path) -> Option<String> {
    let head = head(path);
    let line = String::from_utf8_lossy(head.strip_prefix(b"#!")?);
    line.trim_start_matches([' ', '\t']).split([' ', '\t', '\n']).next().map(str::to_owned)
}

/// As much of a file as the kernel reads to tell its format. Empty if it can't be read.
pub(super) fn head(path: &Path) -> Vec<u8> {
    let mut head = Vec::new();
    drop(File::open(path).and_then(|file| file.take(256).read_to_end(&mut head)));
    head
}

fn code_of(error: &io::Error) -> Option<&'static str> {
    error.raw_os_error().and_then(platform::error_name).or(match error.kind() {
        ErrorKind::NotFound => Some("ENOENT"),
        ErrorKind::PermissionDenied => Some("EACCES"),
        ErrorKind::NotADirectory => Some("ENOTDIR"),
        ErrorKind::InvalidInput => Some("EINVAL"),
        _ => None,
    })
}
