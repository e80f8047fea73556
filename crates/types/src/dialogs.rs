//! Questions that the CLI and MCP servers put to the user.

use crate::hooks::ElicitationMode;
use crate::wire::*;

/// An MCP server's question for the user.
#[wire(export, camelCase)]
pub struct ElicitationRequest {
    server_name: String,
    /// The question to show.
    message: String,
    /// `form` asks for values that fit `requestedSchema`; `url` asks the user to visit `url`.
    mode: Option<ElicitationMode>,
    url: Option<String>,
    /// Matches a `url` request to its later `elicitation_complete` message.
    elicitation_id: Option<String>,
    /// A JSON Schema for the form's values.
    requested_schema: Option<JsonObject>,
    /// A heading, if the server is asking for a permission.
    title: Option<String>,
    display_name: Option<String>,
    description: Option<String>,
}

/// The user's answer to an MCP server.
#[wire(export)]
pub struct ElicitationResult(pub ElicitResult);

/// A dialog that the CLI wants shown, and waits on.
#[wire(export, camelCase)]
pub struct UserDialogRequest {
    /// Which dialog it is. New kinds appear over time: answer `cancelled` to those you don't know.
    dialog_kind: String,
    /// What to show. Each kind has its own shape.
    payload: JsonObject,
    /// The tool call that the dialog is about, if any.
    #[serde(rename = "toolUseID")]
    tool_use_id: Option<String>,
}

/// How a dialog ended. After `cancelled`, the CLI takes the dialog's default.
#[wire(export)]
#[serde(tag = "behavior", rename_all = "snake_case")]
pub enum UserDialogResult {
    Completed { result: Value },
    Cancelled,
}
