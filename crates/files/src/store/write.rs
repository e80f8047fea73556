use std::fs::{self, File};
use std::io::{BufWriter, Write};
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::Path;

use super::{Error, failed_to};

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
