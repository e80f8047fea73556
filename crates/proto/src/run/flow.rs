//! Flow control: how much of the CLI's output the app has yet to take, and when reading must pause.

use std::time::{Duration, Instant};

use super::{Event, Route, Run};

/// The most of a run's messages, and likewise of its transcript, that waits in memory.
pub const MAX_UNREAD_BYTES: usize = 64 << 20;
/// So many times as much of the transcript may wait, to get at an answer that lies behind it.
const UNSAVED_FACTOR: usize = 4;
const WARNING_DELAY: Duration = Duration::from_secs(30);

pub struct Flow {
    pub(super) limit: usize,
    pub(super) unread: usize,
    pub(super) unsaved: usize,
    /// Messages that lay ahead of an answer, and wait on disk.
    pub(super) spilled: usize,
    is_spilling: bool,
    /// Whether anybody can still read messages.
    pub(super) has_reader: bool,
    read_in_all: u64,
    /// `read_in_all` when the app was last told of a pause.
    announced: Option<u64>,
    pub(super) is_paused: bool,
    pub(super) warn_at: Option<Instant>,
}

impl Default for Flow {
    fn default() -> Self {
        Self {
            limit: MAX_UNREAD_BYTES,
            unread: 0,
            unsaved: 0,
            spilled: 0,
            is_spilling: false,
            has_reader: true,
            read_in_all: 0,
            announced: None,
            is_paused: false,
            warn_at: None,
        }
    }
}

impl Flow {
    /// Counts a line on its way to the app.
    #[inline]
    pub fn admit(&mut self, route: Route, bytes: usize) -> Route {
        match route {
            Route::Mirror => self.unsaved += bytes,
            _ if !route.is_message() => {}
            _ if !self.has_reader => return Route::Ignore,
            _ if self.is_spilling => self.spilled += bytes,
            _ => self.unread += bytes,
        }
        route
    }

    pub fn read(&mut self, bytes: usize) {
        self.read_in_all += bytes as u64;
        self.unread = self.unread.saturating_sub(bytes);
    }

    pub fn abandon(&mut self) {
        (self.has_reader, self.unread, self.spilled) = (false, 0, 0);
    }

    fn is_full(&self) -> bool {
        self.unread >= self.limit || self.spilled > 0
    }
}

impl Run {
    /// Whether to read stdout now. `is_congested` says that the way to the app, which runs share, is full.
    pub fn poll_read(&mut self, is_congested: bool, now: Instant) -> bool {
        // What is left in the pipe is then little, and the end must not wait for a reader who may never come.
        let is_ending = self.exit.is_some() || !self.is_live();
        let flow = &mut self.flow;
        // An app that awaits an answer reads nothing until it comes.
        let waits_for_reader = flow.is_full() && self.requests.is_empty();
        let waits_for_store =
            flow.unsaved >= flow.limit * if self.requests.is_empty() { 1 } else { UNSAVED_FACTOR };
        let is_paused =
            self.exit.is_none() && is_congested || !is_ending && (waits_for_reader || waits_for_store);
        if std::mem::replace(&mut flow.is_paused, is_paused) && !is_paused {
            // While stdout went unread, the CLI's silence was not its fault.
            self.quiet_since = now;
        }
        let announced = (waits_for_reader && flow.unread >= flow.limit).then_some(flow.read_in_all);
        if std::mem::replace(&mut flow.announced, announced) != announced {
            flow.warn_at = announced.map(|_| now + WARNING_DELAY);
            self.outputs.extend(announced.map(|read| super::Output::Event(Event::Paused { read })));
        }
        !is_paused
    }

    /// To be called before the lines of each read. Returns whether its messages must be set aside on disk.
    pub fn handle_read(&mut self, now: Instant) -> bool {
        if self.exit.is_some() {
            self.quiet_since = now;
        }
        self.flow.is_spilling = self.flow.is_full();
        self.flow.is_spilling
    }

    /// Whether messages that were set aside are still wanted, and if so, whether there is room for one now.
    pub fn poll_spilled(&self) -> Option<bool> {
        (self.flow.spilled > 0).then_some(self.flow.unread < self.flow.limit)
    }

    /// A message that was set aside has gone to the app.
    pub fn handle_unspilled(&mut self, bytes: usize) {
        self.flow.spilled -= bytes;
        self.flow.unread += bytes;
    }
}
