//! A temporary folder that only the user can read.

use std::io;
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempDir};

#[cfg(unix)]
use super::unix::watchdog::{self, Watchdog};

/// `std::env::temp_dir`, which panics on WASI. There the loader sets `TMPDIR`.
pub fn temp_dir() -> PathBuf {
    if cfg!(target_os = "wasi") {
        std::env::var_os("TMPDIR").unwrap_or_default().into()
    } else {
        std::env::temp_dir()
    }
}

/// Removed on drop, links unfollowed. On Unix it also goes when the host dies, after the host's trees.
pub struct PrivateFolder {
    // Declared first so that it is removed first, while the watchdog still covers it.
    folder: TempDir,
    #[cfg(unix)]
    _watchdog: Option<std::sync::Arc<Watchdog>>,
}

impl PrivateFolder {
    #[cfg(unix)]
    pub fn new_in(parent: &Path) -> io::Result<Self> {
        use std::os::unix::fs::PermissionsExt;

        let parent = std::path::absolute(parent)?;
        let _watchdog = Watchdog::shared().inspect(|watchdog| watchdog.clean_up_in(&parent));
        let private = PermissionsExt::from_mode(0o700);
        let folder =
            Builder::new().prefix(&watchdog::file_prefix()).permissions(private).tempdir_in(parent)?;
        Ok(Self { folder, _watchdog })
    }

    #[cfg(not(unix))]
    pub fn new_in(parent: &Path) -> io::Result<Self> {
        Ok(Self { folder: Builder::new().prefix("claude-agent-").tempdir_in(parent)? })
    }

    pub fn path(&self) -> &Path {
        let path = self.folder.path();
        // WASI takes `C:\…` for a relative path, and has put its root before it.
        let has_false_root = cfg!(target_os = "wasi") && types::os() == "windows";
        path.strip_prefix("/").ok().filter(|_| has_false_root).unwrap_or(path)
    }
}
