//! Reads transcripts batch by batch, so that their size does not matter.

use std::path::PathBuf;

use types::sessions::ForkSessionOptions;

use super::metadata;
use crate::transcripts::disk::{Subagent, open_if_present, read_plain_file};
use crate::transcripts::fork::Fork;
use crate::transcripts::scan::Value;
use crate::transcripts::{Error, Summary, Transcript};

/// A batch ends with the entry that takes it to this size.
const BATCH_BYTES: usize = 1 << 20;
const DEFAULT_BATCH_SIZE: usize = 500;
/// JavaScript parses, fingerprints and sends this many entries in a few milliseconds.
const FORK_BATCH_SIZE: usize = 50;

/// The main transcript, then each subagent's transcript and metadata.
#[derive(Default)]
pub struct Import {
    reading: Transcript,
    /// Where the last line that was read ends.
    offset: u64,
    subpath: Option<String>,
    /// The meta file that follows the transcript being read.
    meta: Option<PathBuf>,
    /// Those that are still to come.
    subagents: std::vec::IntoIter<Subagent>,
    batch_size: usize,
}

/// Forks a stored transcript. Gives the fork's id, its summary and its entries.
pub fn fork(
    original: Transcript,
    id: &str,
    options: &ForkSessionOptions,
) -> Result<(String, Summary, Import), Error> {
    let (mut summary, mut reading) = (Summary::default(), Transcript::for_store(original.path.clone()));
    let fork = Fork::plan(&original, id, options)?;
    fork.write(|lines| reading.append(lines).map(|()| summary.fold_lines(lines)))?;
    Ok((fork.id, summary, Import { reading, batch_size: FORK_BATCH_SIZE, ..Import::default() }))
}

impl Import {
    pub(crate) fn new(reading: Transcript, subagents: Vec<Subagent>, batch_size: Option<f64>) -> Self {
        let batch_size =
            batch_size.filter(|&size| size >= 1.0).map_or(DEFAULT_BATCH_SIZE, |size| size as usize);
        Self { reading, subagents: subagents.into_iter(), batch_size, ..Self::default() }
    }

    /// As JSON: `[subpath, entries]`.
    pub fn next_batch(&mut self) -> Result<Option<String>, Error> {
        loop {
            let entries = self.read_entries()?;
            if let Some(entries) =
                entries.or_else(|| metadata::to_entry(&read_plain_file(&self.meta.take()?)?))
            {
                let (subpath, entries) = (types::json::raw(&self.subpath), String::from_utf8_lossy(&entries));
                return Ok(Some(format!("[{subpath},[{entries}]]")));
            }
            let Some(agent) = self.subagents.next() else { return Ok(None) };
            (self.reading, self.offset) = (open_if_present(&agent.transcript)?, 0);
            (self.subpath, self.meta) = (Some(agent.subpath), Some(agent.meta));
        }
    }

    /// The next lines that are JSON objects, joined by commas.
    fn read_entries(&mut self) -> Result<Option<Vec<u8>>, Error> {
        let (mut entries, mut count, mut buffer) = (Vec::new(), 0, Vec::new());
        let mut lines = self.reading.lines(self.offset..self.reading.len, &mut buffer);
        while count < self.batch_size && entries.len() < BATCH_BYTES {
            let Some(line) = lines.next()? else { break };
            self.offset = line.range_of(line.bytes).end;
            if Value::parse_object(line.bytes).is_some() {
                entries.extend_from_slice(line.bytes);
                entries.push(b',');
                count += 1;
            }
        }
        Ok(entries.pop().map(|_comma| entries))
    }
}
