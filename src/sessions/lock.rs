//! The lock that makes one query the only writer of a session on this machine.

use std::path::Path;

use napi_derive::napi;

/// It is also freed when this is collected, as it is when its thread ends.
#[napi]
pub struct FileLock(Option<files::lock::FileLock>);

/// `null` if another holds it.
#[napi(catch_unwind)]
pub fn try_lock(path: String) -> napi::Result<Option<FileLock>> {
    Ok(files::lock::FileLock::try_acquire(Path::new(&path))?.map(|lock| FileLock(Some(lock))))
}

#[napi]
impl FileLock {
    #[napi]
    pub fn release(&mut self) {
        self.0 = None;
    }
}
