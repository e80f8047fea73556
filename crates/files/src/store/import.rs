//! Reads a local session batch by batch, so that its size does not matter.

use std::collections::VecDeque;
use std::path::PathBuf;

use super::config::read_if_usable;
use super::{Error, metadata};
use crate::transcripts::{self, Entries};

/// A batch ends with the entry that takes it to this size.
const BATCH_BYTES: usize = 1 << 20;

pub struct Batch {
    pub subpath: Option<String>,
    /// A JSON array.
    pub entries: String,
}

/// The main transcript, then each subagent's transcript and metadata.
pub struct Import {
    sources: VecDeque<Source>,
    /// The first source, once it is open.
    reading: Option<Entries>,
    batch_size: usize,
}

enum Source {
    Transcript { path: PathBuf, subpath: Option<String> },
    Metadata { path: PathBuf, subpath: String },
}

impl Import {
    pub fn new(session_file: PathBuf, include_subagents: bool, batch_size: usize) -> Self {
        let subagents = if include_subagents { transcripts::subagents(&session_file) } else { Vec::new() };
        let mut sources = VecDeque::from([Source::Transcript { path: session_file, subpath: None }]);
        for agent in subagents {
            sources.push_back(Source::Transcript {
                path: agent.transcript,
                subpath: Some(agent.subpath.clone()),
            });
            sources.push_back(Source::Metadata { path: agent.meta, subpath: agent.subpath });
        }
        Self { sources, reading: None, batch_size }
    }

    pub fn next_batch(&mut self) -> Result<Option<Batch>, Error> {
        while let Some(source) = self.sources.pop_front() {
            match &source {
                Source::Metadata { path, subpath } => {
                    let file = read_if_usable(path)?;
                    if let Some(entry) = file.as_deref().and_then(metadata::to_entry) {
                        return Ok(Some(Batch {
                            subpath: Some(subpath.clone()),
                            entries: format!("[{entry}]"),
                        }));
                    }
                }
                Source::Transcript { path, subpath } => {
                    let mut reader = match self.reading.take().map_or_else(|| Entries::open(path), Ok) {
                        // A subagent's file may be cleaned up while we read the others.
                        Err(_) if subpath.is_some() && !path.exists() => continue,
                        opened => opened?,
                    };
                    if let Some(entries) = read_batch(&mut reader, self.batch_size)? {
                        let batch = Batch { subpath: subpath.clone(), entries };
                        self.reading = Some(reader);
                        self.sources.push_front(source);
                        return Ok(Some(batch));
                    }
                }
            }
        }
        Ok(None)
    }
}

fn read_batch(reader: &mut Entries, batch_size: usize) -> Result<Option<String>, Error> {
    let mut array = String::new();
    for _ in 0..batch_size {
        let Some(entry) = reader.next_entry()? else { break };
        array.push(if array.is_empty() { '[' } else { ',' });
        array.push_str(&String::from_utf8_lossy(entry));
        if array.len() >= BATCH_BYTES {
            break;
        }
    }
    Ok((!array.is_empty()).then(|| array + "]"))
}
