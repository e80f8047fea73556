//! What a session has used: tokens, money, plan limits and the context window.

mod context;
mod context_breakdown;
mod cost;
mod plan;

pub use self::{context::*, context_breakdown::*, cost::*, plan::*};
