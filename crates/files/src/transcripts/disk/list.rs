//! `listSessions` and `getSessionInfo`.

use std::collections::HashSet;
use std::path::Path;

use types::sessions::{ListSessionsOptions, SDKSessionInfo};

use super::ends::{Ends, was_prompted_after};
use super::{Folder, Scope, SessionFile, is_plain_folder, is_session_id, key, open_if_present};
use super::{read_folder, read_plain_file, session_folder};
use crate::transcripts::scan::Value;
use crate::transcripts::{Error, Transcript, page, parallel, time};

/// About a millisecond of work, which is worth starting a thread for.
const FILES_PER_THREAD: usize = 16;

impl Scope {
    pub fn info(&self, id: &str) -> Result<Option<SDKSessionInfo>, Error> {
        self.find(id)?.map_or(Ok(None), |file| file.describe(&mut Vec::new(), |_| true))
    }

    /// Reads only as many of the newest transcripts as the page needs. One that can't be read is left out.
    pub fn list(&self, options: &ListSessionsOptions) -> Result<Vec<SDKSessionInfo>, Error> {
        let folders = self.folders(options.include_worktrees != Some(false))?;
        let by_folder = parallel::map(&folders, 4, |(), folder| sessions_in(folder));
        let mut files = Vec::from_iter(by_folder.into_iter().flatten());
        files.sort_by(|a, b| b.modified.total_cmp(&a.modified).then_with(|| b.id.cmp(&a.id)));

        let needed = page::of_sessions(&options.page, files.len()).end;
        let (mut sessions, mut ids, mut unread) = (Vec::new(), HashSet::new(), &files[..]);
        while sessions.len() < needed && !unread.is_empty() {
            let batch;
            (batch, unread) =
                unread.split_at((needed - sessions.len()).max(FILES_PER_THREAD).min(unread.len()));
            let described = parallel::map(batch, FILES_PER_THREAD, |buffer, file| {
                let is_hidden =
                    |ends: &Ends| ends.is_programmatic && options.include_programmatic == Some(false);
                file.describe(buffer, |ends| !is_hidden(ends) && !file.belongs_elsewhere(ends)).ok().flatten()
            });
            sessions
                .extend(described.into_iter().flatten().filter(|info| ids.insert(info.session_id.clone())));
        }
        Ok(sessions.drain(page::of_sessions(&options.page, sessions.len())).collect())
    }
}

fn sessions_in(folder: &Folder) -> Vec<SessionFile> {
    let session = |entry: std::fs::DirEntry| {
        let name = entry.file_name();
        let id = name.to_str()?.strip_suffix(".jsonl").filter(|id| is_session_id(id))?;
        folder.session(id, &entry.metadata().ok()?)
    };
    read_folder(&folder.path).unwrap_or_default().into_iter().filter_map(session).collect()
}

impl SessionFile {
    fn describe(
        &self,
        buffer: &mut Vec<u8>,
        is_listed: impl Fn(&Ends) -> bool,
    ) -> Result<Option<SDKSessionInfo>, Error> {
        let transcript = open_if_present(&self.path)?;
        let ends = Ends::read(&transcript, buffer)?;
        let dir = self.dir.as_deref().map(Path::to_string_lossy);
        let info = ends.summary.info(&self.id, self.modified, dir.as_deref());
        let Some(info) = info.filter(|_| is_listed(&ends)) else { return Ok(None) };
        let archived = self.is_archived(&transcript, buffer)?;
        Ok(Some(SDKSessionInfo { file_size: Some(transcript.len), archived, ..info }))
    }

    /// Whether it was recorded in another folder that has the same key.
    fn belongs_elsewhere(&self, ends: &Ends) -> bool {
        let (Some(dir), Some(cwd)) = (&self.dir, &ends.summary.cwd) else { return false };
        let cwd = cwd.lossy();
        let recorded = Path::new(&*cwd);
        // If the recorded folder is gone, it may well have been renamed to this one.
        recorded != dir
            && key::slug(&cwd) == key::slug(&dir.to_string_lossy())
            && recorded.exists()
            && key::resolve(recorded) != *dir
    }

    fn is_archived(&self, transcript: &Transcript, buffer: &mut Vec<u8>) -> Result<Option<bool>, Error> {
        let folder = Some(session_folder(&self.path)).filter(|folder| is_plain_folder(folder));
        let json = folder.and_then(|folder| read_plain_file(&folder.join(super::edit::ARCHIVE_MARK)));
        let mark = json.as_deref().and_then(Value::parse_object).unwrap_or_default();
        Ok(match (mark.get("archived").0, time::parse(mark.get("at").name())) {
            (b"true", Some(at)) => Some(!was_prompted_after(transcript, at, buffer)?),
            (b"true", None) => Some(true),
            (b"false", _) => Some(false),
            _ => None,
        })
    }
}
