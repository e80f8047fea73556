//! How the CLI's environment decides where it keeps its files. An empty variable counts as unset.

use std::path::{Path, PathBuf};

/// From `CLAUDE_CONFIG_DIR`. A relative result is relative to the CLI's working directory, and `~` is not expanded.
pub fn config_dir(variable: Option<&str>, home: &Path) -> PathBuf {
    variable.filter(|folder| !folder.is_empty()).map_or_else(|| home.join(".claude"), PathBuf::from)
}

/// Whether the CLI takes this `CLAUDE_CODE_PROJECT_DIR_NAME` in place of a project's key.
pub fn takes_project_dir_name(name: &str, config_dir_variable: Option<&str>) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
    // It refuses the device names of Windows on every platform.
    let is_device = matches!(
        name.to_ascii_lowercase().as_bytes(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    );
    let has_config_dir = config_dir_variable.is_some_and(|folder| !folder.is_empty());
    has_config_dir && (1..=64).contains(&name.len()) && name.bytes().all(is_plain) && !is_device
}
