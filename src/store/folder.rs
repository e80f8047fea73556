//! A private temporary folder that does not stay behind, even when its owner is killed.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use uuid::Uuid;

use super::{Error, failed_to};

const PREFIX: &str = "claude-agent-native-resume-";

/// Removed on drop. The kernel frees the lock however the owner ends, so an unlocked folder is an abandoned one.
pub struct TempFolder {
    path: PathBuf,
    #[cfg(unix)]
    _lock: File,
}

impl TempFolder {
    pub fn create(parent: &Path) -> Result<Self, Error> {
        let name = format!("{PREFIX}{}", Uuid::new_v4());
        let parent = std::path::absolute(parent).map_err(failed_to("use", parent))?;
        // Gets its real name once it is locked, so that another process never takes it for abandoned.
        let unlocked = parent.join(format!(".{name}"));
        private_dirs().create(&unlocked).map_err(failed_to("create", &unlocked))?;
        let path = parent.join(name);
        let claim = || {
            let folder = Self {
                path: path.clone(),
                #[cfg(unix)]
                _lock: {
                    let handle = File::open(&unlocked)?;
                    // Where the file system has no locks, sweeping cannot take one either.
                    _ = handle.try_lock();
                    handle
                },
            };
            fs::rename(&unlocked, &path).map(|()| folder)
        };
        let folder =
            claim().inspect_err(|_| _ = fs::remove_dir(&unlocked)).map_err(failed_to("create", &path))?;
        #[cfg(unix)]
        {
            _ = folder.sweep(&parent);
        }
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Removes the same user's abandoned folders. What cannot be removed now is left for the next time.
    #[cfg(unix)]
    fn sweep(&self, parent: &Path) -> io::Result<()> {
        let user = fs::metadata(&self.path)?.uid();
        for entry in fs::read_dir(parent)?.flatten() {
            if entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
                && entry.metadata().is_ok_and(|found| found.is_dir() && found.uid() == user)
                && File::open(entry.path()).is_ok_and(|handle| handle.try_lock().is_ok())
            {
                _ = fs::remove_dir_all(entry.path());
            }
        }
        Ok(())
    }
}

impl Drop for TempFolder {
    fn drop(&mut self) {
        // Unlinks the links inside without following them.
        _ = fs::remove_dir_all(&self.path);
    }
}

/// Writes a file for the user's eyes only, and the folders that lead to it.
pub fn write_private(path: &Path, parts: &[&[u8]]) -> Result<(), Error> {
    let write = || {
        private_dirs().recursive(true).create(path.parent().unwrap_or(path))?;
        let mut options = File::options();
        #[cfg(unix)]
        options.mode(0o600);
        let mut file = BufWriter::new(options.write(true).create(true).truncate(true).open(path)?);
        parts.iter().try_for_each(|part| file.write_all(part))?;
        file.flush()
    };
    write().map_err(failed_to("write", path))
}

fn private_dirs() -> fs::DirBuilder {
    #[cfg_attr(not(unix), expect(unused_mut, reason = "only Unix has a mode to set"))]
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    builder.mode(0o700);
    builder
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_new_folder_sweeps_away_only_the_abandoned() {
        let parent = tempfile::tempdir().unwrap();
        let in_use = TempFolder::create(parent.path()).unwrap();
        let [abandoned, foreign, link] =
            [&format!("{PREFIX}1"), "other", &format!("{PREFIX}2")].map(|name| parent.path().join(name));
        write_private(&abandoned.join("a/b"), &[]).unwrap();
        write_private(&foreign.join("kept"), &[]).unwrap();
        std::os::unix::fs::symlink(&foreign, link).unwrap();

        let path = TempFolder::create(parent.path()).unwrap().path().to_owned();
        assert!(!path.exists() && !abandoned.exists());
        assert!(in_use.path().exists() && foreign.join("kept").exists());
    }
}
