//! Sessions in a config folder: `projects/KEY/ID.jsonl`, with the rest of a session's files in `projects/KEY/ID/`.
//!
//! No text from a caller becomes part of a path unless it is a UUID, and a session's own files and folders are not
//! used if they are symbolic links. So nothing leads out of the project folders.

mod edit;
pub(super) mod ends;
mod format;
mod key;
mod list;
mod subagents;
mod worktrees;

use std::fs::{self, DirEntry, Metadata};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use types::sessions::{GetSessionMessagesOptions, ImportSessionToStoreOptions, SessionPage};

pub use key::project_key;
pub use subagents::SubagentsOfFork;
pub(super) use subagents::{Subagent, subagents};

use super::conversation::{self, Part};
use super::store::Import;
use super::{Error, Transcript};

pub fn is_session_id(id: &str) -> bool {
    id.len() == uuid::fmt::Hyphenated::LENGTH && uuid::Uuid::try_parse(id).is_ok()
}

pub(super) fn check_session_id(id: &str) -> Result<(), Error> {
    if is_session_id(id) { Ok(()) } else { Err(Error::InvalidId(id.into())) }
}

/// Where to look for sessions.
pub struct Scope {
    pub config_dir: PathBuf,
    /// The `dir` option, made absolute. Without it, every project is searched.
    pub dir: Option<PathBuf>,
    /// A plain folder name, if the CLI's environment has one for it to use in place of the key.
    pub project_dir_name: Option<String>,
}

/// A project folder to search.
struct Folder {
    path: PathBuf,
    /// The working directory that it was chosen for.
    dir: Option<PathBuf>,
}

/// A transcript that is not empty.
struct SessionFile {
    id: String,
    path: PathBuf,
    modified: f64,
    /// That of its [`Folder`].
    dir: Option<PathBuf>,
}

impl Folder {
    fn session(&self, id: &str, metadata: &Metadata) -> Option<SessionFile> {
        let (path, modified) = (self.path.join(format!("{id}.jsonl")), modified(metadata)?);
        Some(SessionFile { id: id.into(), path, modified, dir: self.dir.clone() })
    }
}

/// In whole milliseconds. `None` for anything but a file with something in it.
pub(super) fn modified(metadata: &Metadata) -> Option<f64> {
    let age = metadata.modified().ok()?.duration_since(UNIX_EPOCH).unwrap_or_default();
    (metadata.is_file() && metadata.len() > 0).then_some(((age.as_nanos() + 500_000) / 1_000_000) as f64)
}

impl Scope {
    pub fn import(&self, id: &str, options: &ImportSessionToStoreOptions) -> Result<Import, Error> {
        let path = self.find(id)?.ok_or_else(|| Error::NothingToFork(id.into()))?.path;
        let agents = if options.include_subagents == Some(false) { Vec::new() } else { subagents(&path) };
        Ok(Import::new(Transcript::open(&path)?, agents, options.batch_size))
    }

    pub fn messages(&self, id: &str, options: &GetSessionMessagesOptions) -> Result<Vec<Part>, Error> {
        let Some(file) = self.find(id)? else { return Ok(Vec::new()) };
        conversation::of_session(open_if_present(&file.path)?, options)
    }

    pub fn subagent_ids(&self, id: &str) -> Result<Vec<String>, Error> {
        Ok(self.find(id)?.iter().flat_map(|file| subagents(&file.path)).map(|agent| agent.id).collect())
    }

    pub fn subagent_messages(
        &self,
        id: &str,
        agent_id: &str,
        page: &SessionPage,
    ) -> Result<Vec<Part>, Error> {
        let mut agents = self.find(id)?.into_iter().flat_map(|file| subagents(&file.path));
        let Some(agent) = agents.find(|agent| agent.id == agent_id) else { return Ok(Vec::new()) };
        let metadata = read_plain_file(&agent.meta).unwrap_or_default();
        conversation::of_subagent(open_if_present(&agent.transcript)?, &metadata, page)
    }

    /// The session's transcript. Of several copies, the newest.
    fn find(&self, id: &str) -> Result<Option<SessionFile>, Error> {
        if !is_session_id(id) {
            return Ok(None);
        }
        let copies = self.folders(true)?.into_iter().filter_map(|folder| {
            folder.session(id, &folder.path.join(format!("{id}.jsonl")).symlink_metadata().ok()?)
        });
        let newest = copies.min_by(|a, b| b.modified.total_cmp(&a.modified));
        newest.map(|file| format::check(&file.path).map(|()| file)).transpose()
    }

    pub(super) fn projects(&self) -> PathBuf {
        self.config_dir.join("projects")
    }

    fn folders(&self, include_worktrees: bool) -> Result<Vec<Folder>, Error> {
        let projects = self.projects();
        let Some(dir) = &self.dir else {
            let all = read_folder(&projects)?.into_iter();
            return Ok(all.map(|entry| Folder { path: entry.path(), dir: None }).collect());
        };
        let mut dirs = vec![key::resolve(dir)];
        if include_worktrees {
            let others = worktrees::of(&dirs[0]).into_iter().map(|other| key::resolve(&other));
            dirs.extend(Vec::from_iter(others.filter(|other| *other != dirs[0])));
        }
        let mut folders = Vec::new();
        for dir in &dirs {
            let paths = key::folders_of(&projects, dir)?;
            folders.extend(paths.into_iter().map(|path| Folder { path, dir: Some(dir.clone()) }));
        }
        let named = self.project_dir_name.as_ref();
        folders.extend(named.map(|name| Folder { path: projects.join(name), dir: dirs.into_iter().next() }));
        Ok(folders)
    }
}

/// A folder's entries in the order of their names. One that is missing has none.
pub(super) fn read_folder(path: &Path) -> Result<Vec<DirEntry>, Error> {
    match fs::read_dir(path) {
        Ok(entries) => {
            let mut entries = Vec::from_iter(entries.flatten());
            entries.sort_by_cached_key(DirEntry::file_name);
            Ok(entries)
        }
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(Vec::new())
        }
        Err(error) => Err(Error::file("list", path)(error)),
    }
}

/// A transcript that has been deleted since it was found reads as empty.
pub(super) fn open_if_present(path: &Path) -> Result<Transcript, Error> {
    match Transcript::open(path) {
        Err(Error::File { source, .. }) if source.kind() == ErrorKind::NotFound => Ok(Transcript::default()),
        opened => opened,
    }
}

fn is_plain_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir())
}

fn is_plain_file(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|metadata| metadata.is_file())
}

pub(super) fn read_plain_file(path: &Path) -> Option<Vec<u8>> {
    is_plain_file(path).then(|| fs::read(path).ok()).flatten()
}

/// The folder beside a transcript that holds the session's other files.
fn session_folder(transcript: &Path) -> PathBuf {
    transcript.with_extension("")
}
