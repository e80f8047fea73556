//! From the CLI's bytes to a form that JavaScript can turn into objects faster than it could parse them.
//!
//! [`Lines`] cuts the stream into lines, and [`TapeWriter`] parses each onto a tape (see [`tape`]) that
//! `js/decode` replays. The result is exactly that of `JSON.parse` on the line read as UTF-8.

mod lines;
#[cfg(any(test, fuzzing))]
pub mod oracle;
mod pattern;
mod shapes;
mod strings;
pub mod syntax;
pub mod tape;
#[cfg(test)]
mod tests;
mod writer;

pub use lines::Lines;
pub use syntax::Rejected;
pub use tape::Batch;
pub use writer::TapeWriter;
