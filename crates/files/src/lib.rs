//! What the CLI keeps on disk: transcripts and settings.

pub mod settings;
pub mod store;
pub mod transcripts;
