//! The `limit` and `offset` options.

use std::ops::Range;

use types::sessions::SessionPage;

/// With a limit this is `slice(offset, offset + limit)`, so a negative offset counts from the end.
pub fn of_messages(page: &SessionPage, len: usize) -> Range<usize> {
    let Some(limit) = page.limit.filter(|&limit| limit > 0.0) else { return of_sessions(page, len) };
    let offset = page.offset.unwrap_or(0.0);
    let position =
        |at: f64| (at.trunc() + if at <= -1.0 { len as f64 } else { 0.0 }).min(len as f64) as usize;
    let start = position(offset);
    start..position(offset + limit).max(start)
}

/// A negative offset is 0.
pub fn of_sessions(page: &SessionPage, len: usize) -> Range<usize> {
    let start = (page.offset.unwrap_or(0.0) as usize).min(len);
    let limit = page.limit.filter(|&limit| limit > 0.0).map_or(len, |limit| limit as usize);
    start..start.saturating_add(limit).min(len)
}
