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

pub use key::project_key;
pub use list::ListOptions;
pub use subagents::SubagentsOfFork;
pub(super) use subagents::subagents;

use super::conversation::{Include, Messages};
use super::store::Import;
use super::{Error, Page, Transcript};

pub fn is_session_id(id: &str) -> bool {
    id.len() == uuid::fmt::Hyphenated::LENGTH && uuid::Uuid::try_parse(id).is_ok()
}

pub(super) fn check_session_id(id: &str) -> Result<(), Error> {
    if is_session_id(id) { Ok(()) } else { Err(Error::InvalidId(id.into())) }
}

/// Where to look for sessions.
#[derive(Clone)]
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
pub(super) struct SessionFile {
    pub path: PathBuf,
    /// In whole milliseconds.
    pub modified: f64,
}

impl SessionFile {
    pub(super) fn new(path: PathBuf, metadata: &Metadata) -> Option<Self> {
        let age = metadata.modified().ok()?.duration_since(UNIX_EPOCH).unwrap_or_default();
        let modified = ((age.as_nanos() + 500_000) / 1_000_000) as f64;
        (metadata.is_file() && metadata.len() > 0).then_some(Self { path, modified })
    }
}

impl Scope {
    /// The session's transcript. Of several copies, the newest.
    pub fn find(&self, id: &str) -> Result<Option<PathBuf>, Error> {
        let path = self.find_in_folder(id)?.map(|(file, _)| file.path);
        path.as_deref().map(format::check).transpose()?;
        Ok(path)
    }

    pub fn import(&self, id: &str, include_subagents: bool, batch_size: usize) -> Result<Import, Error> {
        let path = self.find(id)?.ok_or_else(|| Error::NothingToFork(id.into()))?;
        let import = Import::new(Transcript::open(&path)?, batch_size);
        Ok(if include_subagents { import.with_subagents_of(&path) } else { import })
    }

    pub fn messages(&self, id: &str, page: Page, include: Include) -> Result<Messages, Error> {
        Messages::of_session(open_if_present(self.find(id)?.as_deref())?, page, include)
    }

    pub fn subagent_ids(&self, id: &str) -> Result<Vec<String>, Error> {
        Ok(self.find(id)?.iter().flat_map(|file| subagents(file)).map(|agent| agent.id).collect())
    }

    pub fn subagent_messages(&self, id: &str, agent_id: &str, page: Page) -> Result<Messages, Error> {
        let agent =
            self.find(id)?.and_then(|file| subagents(&file).into_iter().find(|agent| agent.id == agent_id));
        let metadata = agent.as_ref().and_then(|agent| read_plain_file(&agent.meta)).unwrap_or_default();
        Messages::of_subagent(
            open_if_present(agent.as_ref().map(|agent| &*agent.transcript))?,
            &metadata,
            page,
        )
    }

    fn find_in_folder(&self, id: &str) -> Result<Option<(SessionFile, Folder)>, Error> {
        if !is_session_id(id) {
            return Ok(None);
        }
        let copies = self.folders(true)?.into_iter().filter_map(|folder| {
            let path = folder.path.join(format!("{id}.jsonl"));
            let metadata = path.symlink_metadata().ok()?;
            Some((SessionFile::new(path, &metadata)?, folder))
        });
        Ok(copies.min_by(|a, b| b.0.modified.total_cmp(&a.0.modified)))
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
pub(super) fn open_if_present(path: Option<&Path>) -> Result<Transcript, Error> {
    match path.map(Transcript::open) {
        Some(Err(Error::File { source, .. })) if source.kind() == ErrorKind::NotFound => {}
        Some(opened) => return opened,
        None => {}
    }
    Ok(Transcript::default())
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
