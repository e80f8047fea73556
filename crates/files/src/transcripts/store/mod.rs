//! The file work behind session stores: reading a session into one, and writing out one that comes from it.

mod import;
mod metadata;
mod resume;

pub use import::{Import, fork};
pub use resume::{is_plain_subpath, write_for_resume};
