//! What a session has used: tokens, money, plan limits and the context window.

pub mod context;
pub mod context_breakdown;
pub mod cost;
pub mod plan;

super::exports![mod cost, plan, context, context_breakdown];

super::imported!(NonNullableUsage from "./dist/index.js");
