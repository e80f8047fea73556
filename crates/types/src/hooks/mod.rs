//! What hooks are given, and what they may answer.

mod event_outputs;
mod input;
mod output;
mod session_events;
mod tool_events;
mod turn_events;

pub use self::{event_outputs::*, input::*, output::*, session_events::*, tool_events::*, turn_events::*};
