//! The inputs of hooks that surround a tool call.

use super::*;
use crate::mcp_status::McpServerProvenance;
use crate::permissions::PermissionUpdate;
use crate::wire::*;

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
#[wire(hook_event_name = "PreToolUse")]
pub struct PreToolUseHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    tool_name: String,
    /// The tool's arguments. The `/sdk-tools` entry has their types.
    tool_input: Value,
    tool_use_id: String,
    /// Set if the tool belongs to an MCP server.
    mcp_server: Option<McpServerProvenance>,
}

/// A tool has succeeded.
#[wire(hook_event_name = "PostToolUse")]
pub struct PostToolUseHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    tool_name: String,
    /// The tool's arguments. The `/sdk-tools` entry has their types.
    tool_input: Value,
    /// The tool's structured output.
    tool_response: Value,
    tool_use_id: String,
    /// The time in the tool itself, without hooks or waiting for permission.
    duration_ms: Option<f64>,
    /// Set if the tool belongs to an MCP server.
    mcp_server: Option<McpServerProvenance>,
}

/// A tool has failed.
#[wire(hook_event_name = "PostToolUseFailure")]
pub struct PostToolUseFailureHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    tool_name: String,
    /// The tool's arguments. The `/sdk-tools` entry has their types.
    tool_input: Value,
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
#[wire(hook_event_name = "PostToolBatch")]
pub struct PostToolBatchHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    tool_calls: Vec<PostToolBatchToolCall>,
}

/// One call of a finished batch.
#[wire]
pub struct PostToolBatchToolCall {
    tool_name: String,
    /// The tool's arguments. The `/sdk-tools` entry has their types.
    tool_input: Value,
    tool_use_id: String,
    tool_response: Option<Value>,
}

/// A tool call needs approval. The hook can answer in the user's place.
#[wire(hook_event_name = "PermissionRequest")]
pub struct PermissionRequestHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    tool_name: String,
    /// The tool's arguments. The `/sdk-tools` entry has their types.
    tool_input: Value,
    /// Changes that would spare the user this question in future.
    permission_suggestions: Option<Vec<PermissionUpdate>>,
    /// Set if the tool belongs to an MCP server.
    mcp_server: Option<McpServerProvenance>,
}

/// A tool call was refused without the user being asked.
#[wire(hook_event_name = "PermissionDenied")]
pub struct PermissionDeniedHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    tool_name: String,
    /// The tool's arguments. The `/sdk-tools` entry has their types.
    tool_input: Value,
    tool_use_id: String,
    reason: String,
    /// Set if the tool belongs to an MCP server.
    mcp_server: Option<McpServerProvenance>,
}

/// A shell command written into a skill's text is about to run.
#[wire(hook_event_name = "PreSkillShellCommand")]
pub struct PreSkillShellCommandHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    /// `Bash` or `PowerShell`.
    tool_name: String,
    /// The tool's arguments. The `/sdk-tools` entry has their types.
    tool_input: SkillShellCommand,
    /// An id for this command alone. The transcript has no such call.
    tool_use_id: String,
    /// The skill or slash command that contains it.
    command_name: String,
    command_source: Option<String>,
    #[one_of("user", "claude", "other")]
    invoked_by: SkillInvoker,
}

#[wire]
pub struct SkillShellCommand {
    command: String,
}

/// An MCP server has a question for the user. The hook can answer it.
#[wire(hook_event_name = "Elicitation")]
pub struct ElicitationHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    mcp_server_name: String,
    message: String,
    #[one_of("form", "url")]
    mode: Option<ElicitationMode>,
    url: Option<String>,
    elicitation_id: Option<String>,
    requested_schema: Option<JsonObject>,
}

/// An MCP server's question has been answered. The hook can change the answer.
#[wire(hook_event_name = "ElicitationResult")]
pub struct ElicitationResultHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    mcp_server_name: String,
    elicitation_id: Option<String>,
    mode: Option<ElicitationMode>,
    action: ElicitationAction,
    content: Option<JsonObject>,
}

#[wire]
#[serde(rename_all = "snake_case")]
pub enum ElicitationAction {
    Accept,
    Decline,
    Cancel,
}
