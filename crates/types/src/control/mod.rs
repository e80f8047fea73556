//! The requests that the SDK and the CLI send each other, and their answers.

mod answers;
mod envelopes;
mod requests;

pub use self::{answers::*, envelopes::*, requests::*};
