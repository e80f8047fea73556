//! Checked options, held for JavaScript until it starts the session.

use napi_derive::napi;

use crate::launch::Launch;

#[napi]
pub struct LaunchPlan {
    pub(crate) launch: Launch,
}
