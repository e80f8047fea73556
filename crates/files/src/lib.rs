//! What the CLI keeps on disk: transcripts and settings.

pub mod config;
pub mod lock;
pub mod settings;
pub mod transcripts;
