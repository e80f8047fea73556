//! What to ask of the CLI, and what to make of its answers. There is no I/O and no clock here.

pub mod launch;
pub mod run;
