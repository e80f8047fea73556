//! Summarises a transcript from its two ends. Of what lies between, only the lines that hold a label are parsed.

use memchr::memrchr;
use types::json::Text;

use crate::transcripts::entry::{Entry, Kind, leading_type};
use crate::transcripts::prompt::Prompt;
use crate::transcripts::transcript::split_lines;
use crate::transcripts::{Error, Summary, Transcript, time};

const WINDOW_BYTES: usize = 64 * 1024;
/// The unlinked entries that a [`Summary`] takes something from.
const NOTES: &[&[u8]] = &[b"custom-title", b"ai-title", b"last-prompt", b"summary", b"tag", b"relocated"];

#[derive(Default)]
pub struct Ends {
    pub summary: Summary,
    /// Whether a program started the session, and not a person at a terminal.
    pub is_programmatic: bool,
}

impl Ends {
    pub fn read(transcript: &Transcript, buffer: &mut Vec<u8>) -> Result<Self, Error> {
        let mut ends = Self::default();
        let head = window(transcript, 0, buffer)?;
        let whole_lines = if transcript.len > head.len() as u64 {
            memrchr(b'\n', head).map_or(0, |end| end + 1)
        } else {
            head.len()
        };
        split_lines(&head[..whole_lines]).for_each(|line| ends.fold_head(line));
        // A long first prompt is saved twice, and can start or end beyond the window.
        let mut rest = transcript.lines(whole_lines as u64..transcript.len, buffer);
        while !ends.has_prompt()
            && let Some(line) = rest.next()?
        {
            ends.fold_head(line.bytes);
        }
        // A title or a tag is written once, wherever the transcript ended at the time.
        let mut middle = transcript.lines(whole_lines as u64..tail_start(transcript) + 1, buffer);
        while let Some(line) = middle.next()? {
            ends.summary.fold_note(line.bytes);
        }
        ends.fold_tail(transcript, buffer)?;
        Ok(ends)
    }

    fn has_prompt(&self) -> bool {
        let summary = &self.summary;
        summary.prompt().is_some() || summary.prompt_fallback.is_some() || summary.is_sidechain == Some(true)
    }

    fn fold_head(&mut self, line: &[u8]) {
        let summary = &mut self.summary;
        let is_settled = summary.first_prompt_locked && summary.cwd.is_some() && summary.created_at.is_some();
        let Some(entry) = (!is_settled || may_be_note(line)).then(|| Entry::parse(line)).flatten() else {
            return;
        };
        if summary.cwd.is_none() {
            self.is_programmatic |= entry.entrypoint.is_any(&["sdk-ts", "sdk-py", "sdk-cli"])
                || entry.session_kind.is_any(&["daemon", "daemon-worker"]);
        }
        summary.fold(&entry);
    }

    fn fold_tail(&mut self, transcript: &Transcript, buffer: &mut Vec<u8>) -> Result<(), Error> {
        let summary = &mut self.summary;
        // The CLI writes these again as it goes, so any that lie further back are out of date.
        (summary.last_prompt, summary.summary_hint) = (None, None);
        let first_branch = summary.git_branch.take();

        let start = tail_start(transcript);
        let tail =
            Vec::from_iter(split_lines(window(transcript, start, buffer)?).skip(usize::from(start > 0)));
        let mut branch = tail.iter().rev().find_map(|line| branch_of(line));
        if branch.is_none() && start > 0 {
            // The last entry that matters is then the long line that the window starts in.
            if let Some(line) =
                transcript.lines(transcript.line_start(start)?..start + 1, &mut Vec::new()).next()?
            {
                branch = branch_of(line.bytes);
                summary.fold_note(line.bytes);
            }
        }
        tail.into_iter().for_each(|line| summary.fold_note(line));
        summary.git_branch = branch.filter(|branch| !branch.is_empty()).or(first_branch);
        Ok(())
    }
}

impl Summary {
    fn fold_note(&mut self, line: &[u8]) {
        let note = may_be_note(line).then(|| Entry::parse(line)).flatten();
        note.filter(|entry| entry.linked_kind().is_none()).inspect(|entry| self.fold(entry));
    }
}

/// Whether somebody has sent a prompt since `instant`.
pub fn was_prompted_after(
    transcript: &Transcript,
    instant: i64,
    buffer: &mut Vec<u8>,
) -> Result<bool, Error> {
    let mut entries =
        split_lines(window(transcript, tail_start(transcript), buffer)?).filter_map(Entry::parse);
    Ok(entries.any(|entry| {
        time::parse(entry.timestamp.name()).is_some_and(|sent| sent > instant)
            && Prompt::of(&entry)
                .is_some_and(|prompt| prompt.typed.is_some() || prompt.has_image || prompt.has_document)
    }))
}

fn tail_start(transcript: &Transcript) -> u64 {
    transcript.len.saturating_sub(WINDOW_BYTES as u64)
}

fn window<'a>(transcript: &Transcript, start: u64, buffer: &'a mut Vec<u8>) -> Result<&'a [u8], Error> {
    buffer.resize(buffer.len().max(WINDOW_BYTES), 0);
    let read = transcript.read_at(&mut buffer[..WINDOW_BYTES], start)?;
    Ok(&buffer[..read])
}

/// The CLI starts each line in one of two ways. A line that another program wrote has to be parsed to tell.
fn may_be_note(line: &[u8]) -> bool {
    leading_type(line).map_or_else(|| !line.starts_with(br#"{"parentUuid":"#), |kind| NOTES.contains(&kind))
}

fn branch_of(line: &[u8]) -> Option<Text> {
    let is_unlinked = leading_type(line).is_some_and(|kind| Kind::of(kind).is_none());
    if is_unlinked { None } else { Entry::parse(line)?.git_branch.text() }
}
