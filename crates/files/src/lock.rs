//! A lock between the processes of one machine. The system frees it when its holder dies.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

/// Held until it is dropped, which also removes its file.
pub struct FileLock {
    file: File,
    path: PathBuf,
}

impl FileLock {
    /// `None` if another holds it, in this process or in any other.
    pub fn try_acquire(path: &Path) -> io::Result<Option<Self>> {
        let mut options = File::options();
        options.write(true).create(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.open(path)?;
        match file.try_lock() {
            // A file that is not empty was removed by its holder after we opened it, and so guards nothing.
            Ok(()) => Ok((file.metadata()?.len() == 0).then(|| Self { file, path: path.into() })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        if fs::remove_file(&self.path).is_ok() {
            _ = self.file.set_len(1);
        }
        // Closing is not enough while a child that is being spawned has a copy of the descriptor.
        _ = self.file.unlock();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;

    #[test]
    fn racing_threads_never_hold_it_together_and_leave_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let (path, is_held) = (folder.path().join("lock"), AtomicBool::new(false));
        let race = || {
            for _lock in std::iter::repeat_with(|| FileLock::try_acquire(&path).unwrap()).flatten().take(500)
            {
                assert!(!is_held.swap(true, Ordering::SeqCst));
                std::thread::yield_now();
                is_held.store(false, Ordering::SeqCst);
            }
        };
        std::thread::scope(|scope| (0..3).for_each(|_| drop(scope.spawn(race))));
        assert!(!path.exists());
    }
}
