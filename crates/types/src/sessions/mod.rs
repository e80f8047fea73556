//! Saved sessions.

mod info;
mod options;
#[cfg(any(test, feature = "messages"))]
mod results;

#[cfg(any(test, feature = "messages"))]
pub use results::*;
pub use {info::*, options::*};
