//! The lines that carry control requests and their answers.

use super::*;
use crate::wire::*;

/// A request to the other side, which either the SDK or the CLI may send.
#[wire(export, type = "control_request")]
pub struct SDKControlRequest {
    /// The answer repeats this.
    request_id: String,
    request: SDKControlRequestInner,
}

/// The answer to a control request.
#[wire(export, type = "control_response")]
pub struct SDKControlResponse {
    response: ControlOutcome,
}

#[wire]
#[serde(tag = "subtype", rename_all = "snake_case")]
pub enum ControlOutcome {
    Success {
        request_id: String,
        response: Option<JsonObject>,
        pending_permission_requests: Option<Vec<SDKControlRequest>>,
        pending_user_dialog_requests: Option<Vec<SDKControlRequest>>,
        pending_elicitation_requests: Option<Vec<SDKControlRequest>>,
    },
    Error {
        request_id: String,
        error: String,
        pending_permission_requests: Option<Vec<SDKControlRequest>>,
        pending_user_dialog_requests: Option<Vec<SDKControlRequest>>,
        pending_elicitation_requests: Option<Vec<SDKControlRequest>>,
    },
}
