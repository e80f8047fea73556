//! Saved sessions.

#[cfg(test)]
mod options;
mod results;

pub use results::*;

crate::exports![mod options, results];
