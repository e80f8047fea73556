//! The control protocol as TypeScript sees it.

pub mod answers;
pub mod envelopes;
pub mod requests;

super::exports![mod envelopes, answers];
