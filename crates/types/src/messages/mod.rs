//! What a query yields.

mod any;
mod conversation;
mod notices;
mod result;
mod session;
mod tasks;

pub use self::{any::*, conversation::*, notices::*, result::*, session::*, tasks::*};
