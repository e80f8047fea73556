//! Finds a program where Node's `spawn` would: by the child's `PATH`, and from the child's directory.

use std::path::{Path, PathBuf};

use types::command::Command;

use super::platform::{EXTENSIONS, is_executable, search_folders};

/// The file to run, which is relative to the child's directory unless it is absolute. With nothing
/// executable to choose, it is the first candidate that exists, so that the launch fails for the real reason.
pub fn program(command: &Command) -> Option<PathBuf> {
    let folders: Vec<PathBuf> = if is_bare_name(&command.program) {
        search_folders(path_variable(command))
    } else {
        vec![PathBuf::new()]
    };
    let candidates = || {
        folders.iter().flat_map(|folder| {
            EXTENSIONS.iter().map(move |extension| folder.join(format!("{}{extension}", command.program)))
        })
    };
    candidates()
        .find(|path| is_executable(&from_host(command.cwd.as_deref(), path)))
        .or_else(|| candidates().find(|path| is_there(command, path)))
}

/// A path that was given in full, but may not be looked at, is taken to be there.
fn is_there(command: &Command, path: &Path) -> bool {
    let path = from_host(command.cwd.as_deref(), path);
    match path.try_exists() {
        Ok(exists) => exists,
        Err(error) => error.kind() == std::io::ErrorKind::PermissionDenied && !is_bare_name(&command.program),
    }
}

/// A path of the child's, as the host must spell it.
pub fn from_host(cwd: Option<&str>, path: &Path) -> PathBuf {
    Path::new(cwd.unwrap_or_default()).join(path)
}

pub fn is_bare_name(program: &str) -> bool {
    !program.contains(std::path::is_separator)
}

fn path_variable(command: &Command) -> Option<&str> {
    let is_path = |name: &str| if cfg!(windows) { name.eq_ignore_ascii_case("PATH") } else { name == "PATH" };
    command.env.iter().find(|(name, _)| is_path(name)).map(|(_, value)| value.as_str())
}
