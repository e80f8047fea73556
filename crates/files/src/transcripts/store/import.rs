//! Reads transcripts batch by batch, so that their size does not matter.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::metadata;
use crate::transcripts::disk::{open_if_present, read_plain_file, subagents};
use crate::transcripts::transcript::Entries;
use crate::transcripts::{Error, Transcript};

/// A batch ends with the entry that takes it to this size.
const BATCH_BYTES: usize = 1 << 20;

pub struct Batch {
    pub subpath: Option<String>,
    /// A JSON array.
    pub entries: String,
}

/// The main transcript, then each subagent's transcript and metadata.
pub struct Import {
    reading: Entries,
    subpath: Option<String>,
    /// The meta file that follows the transcript being read.
    meta: Option<PathBuf>,
    /// The subpath, transcript and meta file of each subagent that is still to come.
    subagents: VecDeque<(String, PathBuf, PathBuf)>,
    batch_size: usize,
}

impl Import {
    pub fn new(main: Transcript, batch_size: usize) -> Self {
        Self { reading: main.into(), subpath: None, meta: None, subagents: VecDeque::new(), batch_size }
    }

    pub fn with_subagents_of(mut self, session_file: &Path) -> Self {
        let found = subagents(session_file).into_iter();
        self.subagents.extend(found.map(|agent| (agent.subpath, agent.transcript, agent.meta)));
        self
    }

    pub fn next_batch(&mut self) -> Result<Option<Batch>, Error> {
        loop {
            if let Some(entries) = self.read_entries()?.or_else(|| self.read_meta()) {
                return Ok(Some(Batch { subpath: self.subpath.clone(), entries }));
            }
            let Some((subpath, path, meta)) = self.subagents.pop_front() else { return Ok(None) };
            self.reading = open_if_present(Some(&path))?.into();
            (self.subpath, self.meta) = (Some(subpath), Some(meta));
        }
    }

    fn read_entries(&mut self) -> Result<Option<String>, Error> {
        let mut array = String::new();
        for _ in 0..self.batch_size {
            let Some(entry) = self.reading.next_entry()? else { break };
            array.push(if array.is_empty() { '[' } else { ',' });
            array.push_str(&String::from_utf8_lossy(entry));
            if array.len() >= BATCH_BYTES {
                break;
            }
        }
        Ok((!array.is_empty()).then(|| array + "]"))
    }

    fn read_meta(&mut self) -> Option<String> {
        let entry = metadata::to_entry(&read_plain_file(&self.meta.take()?)?)?;
        Some(format!("[{}]", String::from_utf8_lossy(&entry)))
    }
}
