//! What hooks are given, and what they may answer.

pub mod event_outputs;
pub mod input;
pub mod output;
pub mod session_events;
pub mod tool_events;
pub mod turn_events;

super::exports![mod input, tool_events, turn_events, session_events, output, event_outputs];
