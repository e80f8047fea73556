//! The lines that we write. What the app gave stays raw JSON, so that it reaches the CLI unchanged.

use serde::Serialize;
use serde_json::value::RawValue;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Frame<'a> {
    ControlRequest { request_id: &'a str, request: &'a RawValue },
    ControlResponse { response: Response<'a> },
    User { session_id: &'a str, message: UserContent<'a>, parent_tool_use_id: () },
}

#[derive(Serialize)]
#[serde(tag = "subtype", rename_all = "snake_case")]
pub enum Response<'a> {
    Success {
        request_id: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        response: Option<&'a RawValue>,
    },
    Error {
        request_id: &'a str,
        error: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        error_code: Option<&'a str>,
    },
}

#[derive(Serialize)]
#[serde(tag = "role", rename = "user")]
pub struct UserContent<'a> {
    content: [TextBlock<'a>; 1],
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "text")]
struct TextBlock<'a> {
    text: &'a RawValue,
}

/// The requests that the run makes of its own accord.
#[derive(Serialize)]
#[serde(tag = "subtype", rename_all = "snake_case")]
pub enum OwnRequest {
    Interrupt { cancel_queued: bool },
    GetSettings,
    GetSandboxDialog,
    ApplyFlagSettings { settings: Box<RawValue> },
}

impl OwnRequest {
    /// The app's ids are numbers. Of those whose answer is read, no two of a kind are open at once.
    pub fn id(&self) -> &'static str {
        match self {
            Self::Interrupt { .. } => "stop",
            Self::GetSettings => "settings",
            Self::GetSandboxDialog => "sandbox",
            Self::ApplyFlagSettings { .. } => "environment",
        }
    }

    pub fn to_json(&self) -> Box<RawValue> {
        Frame::ControlRequest { request_id: self.id(), request: &types::json::raw(self) }.to_json()
    }
}

impl<'a> Frame<'a> {
    pub fn prompt(text: &'a RawValue) -> Self {
        let message = UserContent { content: [TextBlock { text }] };
        Self::User { session_id: "", message, parent_tool_use_id: () }
    }

    pub fn to_json(&self) -> Box<RawValue> {
        types::json::raw(self)
    }
}

impl Response<'_> {
    pub fn into_json(self) -> Box<RawValue> {
        Frame::ControlResponse { response: self }.to_json()
    }
}
