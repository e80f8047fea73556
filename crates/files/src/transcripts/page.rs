use std::ops::Range;

/// The `limit` and `offset` options.
#[derive(Clone, Copy, Default)]
pub struct Page {
    pub limit: Option<f64>,
    pub offset: Option<f64>,
}

impl Page {
    /// With a limit this is `slice(offset, offset + limit)`, so a negative offset counts from the end.
    pub fn of_messages(self, len: usize) -> Range<usize> {
        let Some(limit) = self.limit.filter(|&limit| limit > 0.0) else { return self.of_sessions(len) };
        let offset = self.offset.unwrap_or(0.0);
        let position =
            |at: f64| (at.trunc() + if at <= -1.0 { len as f64 } else { 0.0 }).min(len as f64) as usize;
        let start = if offset.is_nan() { len } else { position(offset) };
        start..position(offset + limit).clamp(start, len)
    }

    /// A negative offset is 0.
    pub fn of_sessions(self, len: usize) -> Range<usize> {
        let start = (self.offset.unwrap_or(0.0) as usize).min(len);
        let limit = self.limit.filter(|&limit| limit > 0.0).map_or(len, |limit| limit as usize);
        start..start.saturating_add(limit).min(len)
    }
}
