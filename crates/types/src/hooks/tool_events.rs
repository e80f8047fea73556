//! The inputs of hooks that surround a tool call.

use ts_rs::TS;

use super::input::BaseHookInput;
use crate::exports;
use crate::markers::{Extends, JsonObject, Unknown};
use crate::mcp_status::McpServerProvenance;
use crate::permissions::PermissionUpdate;

exports![
    PreToolUseHookInput,
    PostToolUseHookInput,
    PostToolUseFailureHookInput,
    PostToolBatchHookInput,
    PostToolBatchToolCall,
    PermissionRequestHookInput,
    PermissionDeniedHookInput,
    PreSkillShellCommandHookInput,
    ElicitationHookInput,
    ElicitationResultHookInput
];

/// A tool is about to run. The hook can allow it, deny it or change its input.
#[derive(TS)]
#[ts(optional_fields)]
pub struct PreToolUseHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'PreToolUse'")]
    hook_event_name: String,
    tool_name: String,
    /// The tool's arguments. The `/sdk-tools` entry has their types.
    tool_input: Unknown,
    tool_use_id: String,
    /// Set if the tool belongs to an MCP server.
    mcp_server: Option<McpServerProvenance>,
}

/// A tool has succeeded.
#[derive(TS)]
#[ts(optional_fields)]
pub struct PostToolUseHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'PostToolUse'")]
    hook_event_name: String,
    tool_name: String,
    /// The tool's arguments. The `/sdk-tools` entry has their types.
    tool_input: Unknown,
    /// The tool's structured output.
    tool_response: Unknown,
    tool_use_id: String,
    /// The time in the tool itself, without hooks or waiting for permission.
    duration_ms: Option<f64>,
    /// Set if the tool belongs to an MCP server.
    mcp_server: Option<McpServerProvenance>,
}

/// A tool has failed.
#[derive(TS)]
#[ts(optional_fields)]
pub struct PostToolUseFailureHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'PostToolUseFailure'")]
    hook_event_name: String,
    tool_name: String,
    /// The tool's arguments. The `/sdk-tools` entry has their types.
    tool_input: Unknown,
    tool_use_id: String,
    error: String,
    /// It failed because the turn was interrupted.
    is_interrupt: Option<bool>,
    /// The time in the tool itself, without hooks or waiting for permission.
    duration_ms: Option<f64>,
    /// Set if the tool belongs to an MCP server.
    mcp_server: Option<McpServerProvenance>,
}

/// All the tool calls of one response are over, and the model is about to be asked again.
#[derive(TS)]
pub struct PostToolBatchHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'PostToolBatch'")]
    hook_event_name: String,
    tool_calls: Vec<PostToolBatchToolCall>,
}

/// One call of a finished batch.
#[derive(TS)]
#[ts(optional_fields)]
pub struct PostToolBatchToolCall {
    tool_name: String,
    /// The tool's arguments. The `/sdk-tools` entry has their types.
    tool_input: Unknown,
    tool_use_id: String,
    tool_response: Option<Unknown>,
}

/// A tool call needs approval. The hook can answer in the user's place.
#[derive(TS)]
#[ts(optional_fields)]
pub struct PermissionRequestHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'PermissionRequest'")]
    hook_event_name: String,
    tool_name: String,
    /// The tool's arguments. The `/sdk-tools` entry has their types.
    tool_input: Unknown,
    /// Changes that would spare the user this question in future.
    permission_suggestions: Option<Vec<PermissionUpdate>>,
    /// Set if the tool belongs to an MCP server.
    mcp_server: Option<McpServerProvenance>,
}

/// A tool call was refused without the user being asked.
#[derive(TS)]
#[ts(optional_fields)]
pub struct PermissionDeniedHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'PermissionDenied'")]
    hook_event_name: String,
    tool_name: String,
    /// The tool's arguments. The `/sdk-tools` entry has their types.
    tool_input: Unknown,
    tool_use_id: String,
    reason: String,
    /// Set if the tool belongs to an MCP server.
    mcp_server: Option<McpServerProvenance>,
}

/// A shell command written into a skill's text is about to run.
#[derive(TS)]
#[ts(optional_fields)]
pub struct PreSkillShellCommandHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'PreSkillShellCommand'")]
    hook_event_name: String,
    /// `Bash` or `PowerShell`.
    tool_name: String,
    /// The tool's arguments. The `/sdk-tools` entry has their types.
    tool_input: SkillShellCommand,
    /// An id for this command alone. The transcript has no such call.
    tool_use_id: String,
    /// The skill or slash command that contains it.
    command_name: String,
    command_source: Option<String>,
    #[ts(type = "'user' | 'claude' | 'other'")]
    invoked_by: String,
}

#[derive(TS)]
struct SkillShellCommand {
    command: String,
}

/// An MCP server has a question for the user. The hook can answer it.
#[derive(TS)]
#[ts(optional_fields)]
pub struct ElicitationHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'Elicitation'")]
    hook_event_name: String,
    mcp_server_name: String,
    message: String,
    #[ts(optional, type = "'form' | 'url'")]
    mode: Option<String>,
    url: Option<String>,
    elicitation_id: Option<String>,
    requested_schema: Option<JsonObject>,
}

/// An MCP server's question has been answered. The hook can change the answer.
#[derive(TS)]
#[ts(optional_fields)]
pub struct ElicitationResultHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'ElicitationResult'")]
    hook_event_name: String,
    mcp_server_name: String,
    elicitation_id: Option<String>,
    #[ts(optional, type = "'form' | 'url'")]
    mode: Option<String>,
    action: ElicitationAction,
    content: Option<JsonObject>,
}

#[derive(TS)]
#[ts(rename_all = "snake_case")]
pub enum ElicitationAction {
    Accept,
    Decline,
    Cancel,
}
