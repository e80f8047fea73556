//! The private interface to JavaScript, and the only module that names napi.

pub mod batch;
// WASI has no lock that would keep a second process out of the file.
#[cfg(not(target_os = "wasi"))]
pub mod database;
pub mod hub;
pub mod job;
pub mod launch;
pub mod run;
pub mod sessions;
pub mod settings;

use napi_derive::napi;

/// The version of the addon, which must be that of the JavaScript that loads it.
#[napi]
pub fn version() -> &'static str {
    env!("CARGO_PKG_VERSION")
}
