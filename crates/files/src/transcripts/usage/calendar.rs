//! Local days and hours, as the host's JavaScript sees them.

use jiff::ToSpan;
use jiff::civil::date;

/// How many days before today still count.
const DAYS: i64 = 182;
const MINUTE: i64 = 60_000;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;
/// Clocks change on the hour or the half hour.
const STEP: i64 = 30 * MINUTE;

/// Days since 1970-01-01.
pub type Day = i64;

/// Node has its own time zone data and obeys changes to `process.env.TZ`, so the offsets come from there.
pub struct Calendar {
    pub now: i64,
    /// The offset at each of [`instants`].
    pub minutes_west: Vec<i16>,
}

/// The instants at which a [`Calendar`] needs to know the time zone's offset.
pub fn instants(now: i64) -> impl Iterator<Item = i64> {
    (first_instant(now)..=now).step_by(STEP as usize)
}

fn first_instant(now: i64) -> i64 {
    (now - (DAYS + 2) * DAY) / STEP * STEP
}

impl Calendar {
    fn local(&self, instant: i64) -> i64 {
        let sample = self.minutes_west.get(((instant - first_instant(self.now)).max(0) / STEP) as usize);
        instant - i64::from(*sample.or(self.minutes_west.last()).unwrap_or(&0)) * MINUTE
    }

    pub(super) fn day(&self, instant: i64) -> Day {
        self.local(instant).div_euclid(DAY)
    }

    pub(super) fn hour(&self, instant: i64) -> usize {
        (self.local(instant).rem_euclid(DAY) / HOUR) as usize
    }

    pub(super) fn today(&self) -> Day {
        self.day(self.now)
    }

    pub(super) fn includes(&self, day: Day) -> bool {
        day >= self.today() - DAYS
    }
}

/// `YYYY-MM-DD`.
pub fn name(day: Day) -> String {
    date(1970, 1, 1).saturating_add(day.days()).to_string()
}
