//! The public types, by topic. `index.d.ts` is generated from them.

pub mod command;
