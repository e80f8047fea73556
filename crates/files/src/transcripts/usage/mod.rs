//! `readUsageStats`: activity and tokens by day, counted from the transcripts.

mod calendar;
pub(super) mod report;
pub(super) mod tally;

use std::path::Path;

pub use calendar::{Calendar, instants};
use serde_json::Value;
use tally::Tally;
use types::sessions::UsageStatsOptions;

use super::disk::{modified, read_folder, subagents};
use super::{Error, Scope, Transcript, parallel};

impl Scope {
    /// A transcript that can't be read is left out.
    pub fn usage(&self, options: &UsageStatsOptions, calendar: &Calendar) -> Result<Value, Error> {
        let projects = read_folder(&self.projects())?.into_iter();
        let entries = projects.flat_map(|project| read_folder(&project.path()).unwrap_or_default());
        let sessions = entries
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|end| end == "jsonl"));

        let tallies = parallel::map(&Vec::from_iter(sessions), 4, |buffer: &mut Vec<u8>, session| {
            let mut count = |path: &Path, session_id: Option<String>| {
                let day = calendar.day(modified(&path.symlink_metadata().ok()?)? as i64);
                let transcript = calendar.includes(day).then(|| Transcript::open(path))?.ok()?;
                Tally::read(&transcript, session_id, options, calendar, buffer).ok()
            };
            let id = session.file_stem().map(|id| id.to_string_lossy().into_owned());
            let mut tallies = Vec::from_iter(count(session, id));
            tallies.extend(subagents(session).iter().filter_map(|agent| count(&agent.transcript, None)));
            tallies
        });
        Ok(report::of(&Vec::from_iter(tallies.into_iter().flatten()), options.recent == Some(true), calendar))
    }
}
