//! The timestamps of entries.

use jiff::Timestamp;
use jiff::fmt::temporal::DateTimeParser;

/// Milliseconds since the epoch.
pub fn parse(iso: &[u8]) -> Option<i64> {
    DateTimeParser::new().parse_timestamp(iso).ok().map(Timestamp::as_millisecond)
}

/// As JavaScript's `toISOString` spells it.
pub fn now() -> String {
    format!("{:.3}", Timestamp::now())
}
