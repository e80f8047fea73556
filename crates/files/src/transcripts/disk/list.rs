//! `listSessions` and `getSessionInfo`.

use std::collections::HashSet;
use std::path::Path;

use super::ends::{Ends, was_prompted_after};
use super::{Folder, Scope, SessionFile, is_plain_folder, is_session_id, key, open_if_present};
use super::{read_folder, read_plain_file, session_folder};
use crate::transcripts::scan::Value;
use crate::transcripts::transcript::trim;
use crate::transcripts::{Error, Page, SessionInfo, Transcript, parallel, time};

/// About a millisecond of work, which is worth starting a thread for.
const FILES_PER_THREAD: usize = 16;

pub struct ListOptions {
    pub page: Page,
    pub include_worktrees: bool,
    pub include_programmatic: bool,
}

struct Candidate<'a> {
    id: String,
    file: SessionFile,
    folder: &'a Folder,
}

impl Scope {
    pub fn info(&self, id: &str) -> Result<Option<SessionInfo>, Error> {
        let Some((file, folder)) = self.find_in_folder(id)? else { return Ok(None) };
        super::format::check(&file.path)?;
        Candidate { id: id.into(), file, folder: &folder }.describe(&mut Vec::new(), |_| true)
    }

    /// Reads only as many of the newest transcripts as the page needs. One that can't be read is left out.
    pub fn list(&self, options: &ListOptions) -> Result<Vec<SessionInfo>, Error> {
        let folders = self.folders(options.include_worktrees)?;
        let mut candidates = Vec::from_iter(
            parallel::map(&folders, 4, |(), folder| names_in(folder)).into_iter().zip(&folders).flat_map(
                |(names, folder)| names.into_iter().map(move |(id, file)| Candidate { id, file, folder }),
            ),
        );
        candidates.sort_by(|a, b| SessionInfo::order((a.file.modified, &a.id), (b.file.modified, &b.id)));

        let needed = options.page.of_sessions(candidates.len()).end;
        let (mut sessions, mut ids, mut unread) = (Vec::new(), HashSet::new(), &candidates[..]);
        while sessions.len() < needed && !unread.is_empty() {
            let batch;
            (batch, unread) =
                unread.split_at((needed - sessions.len()).max(FILES_PER_THREAD).min(unread.len()));
            let described = parallel::map(batch, FILES_PER_THREAD, |buffer, candidate| {
                let is_listed = |ends: &Ends| {
                    (options.include_programmatic || !ends.is_programmatic)
                        && !candidate.belongs_elsewhere(ends)
                };
                candidate.describe(buffer, is_listed).ok().flatten()
            });
            sessions
                .extend(described.into_iter().flatten().filter(|info| ids.insert(info.session_id.clone())));
        }
        Ok(sessions.drain(options.page.of_sessions(sessions.len())).collect())
    }
}

fn names_in(folder: &Folder) -> Vec<(String, SessionFile)> {
    let session = |entry: std::fs::DirEntry| {
        let name = entry.file_name();
        let id = name.to_str()?.strip_suffix(".jsonl").filter(|id| is_session_id(id))?;
        Some((id.into(), SessionFile::new(entry.path(), &entry.metadata().ok()?)?))
    };
    read_folder(&folder.path).unwrap_or_default().into_iter().filter_map(session).collect()
}

impl Candidate<'_> {
    fn describe(
        &self,
        buffer: &mut Vec<u8>,
        is_listed: impl Fn(&Ends) -> bool,
    ) -> Result<Option<SessionInfo>, Error> {
        let transcript = open_if_present(Some(&self.file.path))?;
        let ends = Ends::read(&transcript, buffer)?;
        let dir = self.folder.dir.as_deref().map(Path::to_string_lossy);
        let info = SessionInfo::new(&self.id, &ends.summary, self.file.modified, dir.as_deref());
        let Some(mut info) = info.filter(|_| is_listed(&ends)) else { return Ok(None) };
        info.file_size = Some(transcript.len());
        info.archived = self.is_archived(&transcript, buffer)?;
        Ok(Some(info))
    }

    /// Whether it was recorded in another folder that has the same key.
    fn belongs_elsewhere(&self, ends: &Ends) -> bool {
        let (Some(dir), Some(cwd)) = (&self.folder.dir, &ends.summary.cwd) else { return false };
        let cwd = cwd.lossy();
        let recorded = Path::new(&*cwd);
        // If the recorded folder is gone, it may well have been renamed to this one.
        recorded != dir
            && key::slug(&cwd) == key::slug(&dir.to_string_lossy())
            && recorded.exists()
            && key::resolve(recorded) != *dir
    }

    fn is_archived(&self, transcript: &Transcript, buffer: &mut Vec<u8>) -> Result<Option<bool>, Error> {
        let folder = Some(session_folder(&self.file.path)).filter(|folder| is_plain_folder(folder));
        let json = folder
            .and_then(|folder| read_plain_file(&folder.join(super::edit::ARCHIVE_MARK)))
            .unwrap_or_default();
        let mark = Value::parse(trim(&json)).unwrap_or_default();
        Ok(match (mark.get("archived").0, time::parse(mark.get("at").name())) {
            (b"true", Some(at)) => Some(!was_prompted_after(transcript, at, buffer)?),
            (b"true", None) => Some(true),
            (b"false", _) => Some(false),
            _ => None,
        })
    }
}
