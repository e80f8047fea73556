//! What one transcript adds to the statistics.

use std::collections::BTreeMap;

use types::json::Text;
use types::sessions::UsageStatsOptions;

use super::calendar::{Calendar, Day};
use crate::transcripts::entry::{Entry, Kind, leading_type};
use crate::transcripts::index::Id;
use crate::transcripts::scan::Value;
use crate::transcripts::{Error, Transcript, time};

/// Input, output, cache reads and cache writes.
pub type Tokens = [u64; 4];

#[derive(Default)]
pub struct Tally {
    /// `None` for a subagent, and for a session that started too long ago.
    pub session: Option<Session>,
    pub days: BTreeMap<Day, Activity>,
    pub responses: Vec<Response>,
}

pub struct Session {
    pub id: String,
    pub timestamp: Text,
    pub start: i64,
    pub end: i64,
    pub messages: u64,
}

#[derive(Default)]
pub struct Activity {
    pub messages: u64,
    pub tool_calls: u64,
}

/// The usage that one entry reports. The entries of one response share an id, and forks repeat them.
#[derive(PartialEq)]
pub struct Response {
    pub id: Id,
    pub model: Box<[u8]>,
    pub day: Day,
    pub tokens: Tokens,
    pub is_copy: bool,
}

impl Tally {
    /// A subagent has no `session_id`. It adds tool calls and tokens, but no messages.
    pub fn read(
        transcript: &Transcript,
        mut session_id: Option<String>,
        options: &UsageStatsOptions,
        calendar: &Calendar,
        buffer: &mut Vec<u8>,
    ) -> Result<Self, Error> {
        let (mut tally, is_subagent) = (Self::default(), session_id.is_none());
        let mut lines = transcript.lines(0..transcript.len, buffer);
        while let Some(line) = lines.next()? {
            if leading_type(line.bytes).is_some_and(|kind| Kind::of(kind).is_none()) {
                continue;
            }
            let Some(entry) = Entry::parse(line.bytes).filter(|entry| counts(entry, is_subagent, options))
            else {
                continue;
            };
            let Some(instant) = time::parse(entry.timestamp.name()) else { continue };
            let day = calendar.day(instant);
            if let Some(id) = session_id.take().filter(|_| calendar.includes(day)) {
                let timestamp = entry.timestamp.text().unwrap_or_default();
                tally.session = Some(Session { id, timestamp, start: instant, end: instant, messages: 0 });
            }
            if let Some(session) = &mut tally.session {
                session.end = instant;
                session.messages += 1;
            }
            if calendar.includes(day) {
                tally.days.entry(day).or_default().messages += u64::from(!is_subagent);
                if entry.kind.is("assistant") {
                    tally.add_response(&entry, day);
                }
            }
        }
        Ok(tally)
    }

    fn add_response(&mut self, entry: &Entry, day: Day) {
        let message = &entry.message;
        self.days.entry(day).or_default().tool_calls += message.blocks_of("tool_use").count() as u64;
        if !message.usage.is_object() || message.model.is("<synthetic>") || entry.is_unmetered.is_true() {
            return;
        }
        let mut tokens = Tokens::default();
        let paused = message.paused_responses.items().map(|response| response.get("usage"));
        for (key, count) in paused.chain([message.usage]).flat_map(Value::members) {
            let total = match key {
                b"input_tokens" => &mut tokens[0],
                b"output_tokens" => &mut tokens[1],
                b"cache_read_input_tokens" => &mut tokens[2],
                b"cache_creation_input_tokens" => &mut tokens[3],
                _ => continue,
            };
            // No real count comes near the cap, which keeps the sums from overflowing.
            *total += u64::from(count.number().unwrap_or(0.0) as u32);
        }
        let model = if message.model.name().is_empty() { br#""unknown""# } else { message.model.0 };
        let (id, is_copy) = (message.id.name().into(), entry.forked_from.is_set());
        let response = Response { id, model: model.into(), day, tokens, is_copy };
        if response.id.is_empty() || self.responses.last() != Some(&response) {
            self.responses.push(response);
        }
    }
}

fn counts(entry: &Entry, is_subagent: bool, options: &UsageStatsOptions) -> bool {
    entry.linked_kind().is_some_and(|kind| kind != Kind::Progress)
        && (is_subagent || !entry.is_sidechain.is_set())
        && options.entrypoint.as_ref().is_none_or(|entrypoint| entry.entrypoint.name() == entrypoint.as_ref())
        && !(options.exclude_internal == Some(true) && entry.user_type.is("ant"))
}
