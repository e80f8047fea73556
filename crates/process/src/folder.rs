//! A temporary folder for the user's eyes only.

use std::io;
use std::path::Path;

use tempfile::{Builder, TempDir};

#[cfg(unix)]
use super::unix::watchdog::{self, Watchdog};

/// Removed on drop, links unfollowed. On Unix it also goes when the host dies, after the host's trees.
pub struct PrivateFolder {
    // Before the watchdog, so that it is removed while that still answers for it.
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

    #[cfg(windows)]
    pub fn new_in(parent: &Path) -> io::Result<Self> {
        Ok(Self { folder: Builder::new().prefix("claude-agent-").tempdir_in(parent)? })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}
