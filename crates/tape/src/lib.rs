//! From the CLI's bytes to a form that JavaScript can turn into objects faster than it could parse them.
//!
//! [`Lines`] cuts the stream into lines, and [`TapeWriter`] parses each onto a tape (see [`format`]) that
//! `js/native` replays. The result is exactly that of `JSON.parse` on the line read as UTF-8.

pub mod format;
mod lines;
#[cfg(any(test, feature = "oracle"))]
pub mod oracle;
mod pattern;
mod shapes;
mod strings;
pub mod syntax;
#[cfg(test)]
mod tests;
mod writer;

pub use format::Batch;
pub use lines::Lines;
pub use syntax::Rejected;
pub use writer::TapeWriter;
