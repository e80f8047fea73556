//! Lets many slow streams share their wake-ups.
//!
//! A model writes a token every few milliseconds, and waking two threads for each costs far more than decoding it.
//! So while many runs trickle at once, the driver naps before it looks at its pipes again, and then hands over
//! all that has come in one batch. It never naps for a lone stream, or when there is much to read.

use std::cell::RefCell;
use std::sync::OnceLock;
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use tokio::task::Id;

/// The most that a message is delayed: half a frame at 60 Hz.
const NAP: Duration = Duration::from_millis(8);
/// The load is judged anew this often.
const PERIOD: Duration = Duration::from_millis(20);
/// With fewer changes of run per second, a nap would gather too little.
const BUSY_RATE: f64 = 500.0;
/// A read of this size may have left more behind it.
const LARGE_READ: usize = 16 * 1024;

#[derive(Default)]
struct Load {
    since: Option<Instant>,
    last_run: Option<Id>,
    /// Reads in this period that were for another run than the one before.
    switches: u32,
    is_busy: bool,
    has_bulk: bool,
}

thread_local!(static LOAD: RefCell<Load> = RefCell::default());
static NAPPER: OnceLock<Thread> = OnceLock::new();

impl Load {
    fn should_nap(&mut self, now: Instant) -> bool {
        let elapsed = now - *self.since.get_or_insert(now);
        if elapsed >= PERIOD {
            self.is_busy = f64::from(std::mem::take(&mut self.switches)) / elapsed.as_secs_f64() >= BUSY_RATE;
            self.since = Some(now);
        }
        !std::mem::take(&mut self.has_bulk) && self.is_busy
    }
}

/// For each read from a CLI, and each write to one.
pub fn note_transfer(bytes: usize) {
    LOAD.with_borrow_mut(|load| {
        let run = tokio::task::try_id();
        load.switches += u32::from(std::mem::replace(&mut load.last_run, run) != run);
        load.has_bulk |= bytes >= LARGE_READ;
    });
}

/// For when the driver has nothing left to do.
pub fn nap_if_busy() {
    if LOAD.with_borrow_mut(|load| load.should_nap(Instant::now())) {
        NAPPER.get_or_init(thread::current);
        thread::park_timeout(NAP);
    }
}

/// Ends a nap, so that what the app sends is never delayed.
pub fn wake() {
    if let Some(driver) = NAPPER.get() {
        driver.unpark();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn naps_last_only_while_many_runs_trickle() {
        let (mut load, mut now) = (Load::default(), Instant::now());
        assert!(!load.should_nap(now));
        let mut after_period = |switches, has_bulk| {
            (load.switches, load.has_bulk, now) = (switches, has_bulk, now + PERIOD);
            load.should_nap(now)
        };
        let naps = [(2, false), (100, false), (100, true), (100, false), (0, false)]
            .map(|(n, bulk)| after_period(n, bulk));
        assert_eq!(naps, [false, true, false, true, false]);
    }
}
