//! The lines that carry control requests and their answers.

use ts_rs::TS;

use super::requests::SDKControlRequestInner;
use crate::exports;
use crate::markers::JsonObject;

exports![SDKControlRequest, SDKControlResponse];

/// A request to the other side, which either the SDK or the CLI may send.
#[derive(TS)]
pub struct SDKControlRequest {
    #[ts(type = "'control_request'")]
    r#type: String,
    /// The answer repeats this.
    request_id: String,
    request: SDKControlRequestInner,
}

/// The answer to a control request.
#[derive(TS)]
pub struct SDKControlResponse {
    #[ts(type = "'control_response'")]
    r#type: String,
    response: ControlOutcome,
}

#[derive(TS)]
#[ts(tag = "subtype", rename_all = "snake_case", optional_fields)]
enum ControlOutcome {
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
