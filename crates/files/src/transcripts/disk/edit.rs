//! The calls that change a session's files.

use std::fs::{self, DirBuilder, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;
use types::sessions::ForkSessionOptions;

use super::{Scope, check_session_id, is_plain_folder, session_folder};
use crate::transcripts::fork::Fork;
use crate::transcripts::{Error, Label, Transcript, time};

pub const ARCHIVE_MARK: &str = "archived.json";

impl Scope {
    pub fn label(&self, id: &str, label: &Label) -> Result<(), Error> {
        let (line, path) = (label.line(id, false)?, self.require(id)?);
        append_line(&path, &line).map_err(Error::file("append to", &path))
    }

    pub fn archive(&self, id: &str, archived: bool) -> Result<(), Error> {
        let folder = session_folder(&self.require(id)?);
        create_folder(&folder)?;
        let mark = format!(r#"{{"archived":{archived},"at":"{}","by":"sdk"}}"#, time::now());
        let path = folder.join(ARCHIVE_MARK);
        write_whole(&path, |file| file.write_all(mark.as_bytes()).map_err(Error::file("write", &path)))
    }

    /// Removes the transcript last, so that a call that fails half way can be made again.
    pub fn delete(&self, id: &str) -> Result<(), Error> {
        let path = match self.require(id) {
            Err(Error::NotJsonLines { path, .. }) => path,
            found => found?,
        };
        let folder = session_folder(&path);
        match fs::remove_dir_all(&folder) {
            Err(error) if !matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return Err(Error::file("remove", &folder)(error));
            }
            _ => {}
        }
        match fs::remove_file(&path) {
            // Another call may have got there first.
            Err(error) if path.exists() => return Err(Error::file("remove", &path)(error)),
            _ => {}
        }
        // The session is gone either way, so a failure to say so is not the caller's concern.
        _ = self.mark_deleted(&path);
        Ok(())
    }

    /// Returns the fork's id.
    pub fn fork(&self, id: &str, options: &ForkSessionOptions) -> Result<String, Error> {
        let path = match self.require(id) {
            Err(Error::NotFound { id, dir: None }) => return Err(Error::NothingToFork(id)),
            found => found?,
        };
        let source = Transcript::open(&path)?;
        let fork = Fork::plan(&source, id, options)?;
        let target = path.with_file_name(format!("{}.jsonl", fork.id));
        write_whole(&target, |file| {
            fork.write(|bytes| file.write_all(bytes).map_err(Error::file("write", &target)))
        })?;
        Ok(fork.id)
    }

    fn require(&self, id: &str) -> Result<PathBuf, Error> {
        check_session_id(id)?;
        let dir = self.dir.as_ref().map(|dir| dir.display().to_string());
        self.find(id)?.map(|file| file.path).ok_or_else(|| Error::NotFound { id: id.into(), dir })
    }

    /// Leaves the two empty files by which a CLI that still has the session open knows that it was deleted.
    fn mark_deleted(&self, transcript: &Path) -> io::Result<()> {
        let marks = self.config_dir.join("state").join("deleted-transcripts");
        private_folders().recursive(true).create(&marks)?;
        let mut names = transcript.iter().rev().map(|name| name.to_string_lossy().to_lowercase());
        let (file, project) = (names.next().unwrap_or_default(), names.next().unwrap_or_default());
        for name in [format!("{project}/{file}"), file] {
            let hex = String::from_iter(Sha256::digest(name).iter().map(|byte| format!("{byte:02x}")));
            NamedTempFile::new_in(&marks)?.persist(marks.join(hex))?;
        }
        Ok(())
    }
}

/// One write, so the line can't be interleaved with the CLI's.
fn append_line(path: &Path, line: &[u8]) -> io::Result<()> {
    // Wine and network file systems append by a seek and a write, so our own threads take turns.
    static APPENDING: Mutex<()> = Mutex::new(());
    let _turn = APPENDING.lock();
    let mut file = OpenOptions::new().read(true).append(true).open(path)?;
    let mut last = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last)?;
    // Joined to a last line that has no ending, both would be lost.
    file.write_all(&[if last == *b"\n" { b"".as_slice() } else { b"\n" }, line].concat())
}

/// Makes a file that only its owner can read, and that has its name only once it is complete.
fn write_whole(path: &Path, write: impl FnOnce(&mut fs::File) -> Result<(), Error>) -> Result<(), Error> {
    let mut draft =
        NamedTempFile::new_in(path.parent().unwrap_or(path)).map_err(Error::file("write", path))?;
    write(draft.as_file_mut())?;
    draft.persist(path).map(drop).map_err(|failure| Error::file("write", path)(failure.error))
}

/// Fails if the name is taken by anything but a real folder.
pub(super) fn create_folder(path: &Path) -> Result<(), Error> {
    match private_folders().create(path) {
        Err(error) if !is_plain_folder(path) => Err(Error::file("create the folder", path)(error)),
        _ => Ok(()),
    }
}

fn private_folders() -> DirBuilder {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder
}
