//! The inputs of hooks that surround a tool call.

use super::*;
use crate::mcp_status::McpServerProvenance;
use crate::permissions::PermissionUpdate;
use crate::wire::*;

/// A tool is about to run. The hook can allow it, deny it or change its input.
#[hook_input("PreToolUse")]
pub struct PreToolUseHookInput {
    tool_name: String,
    /// The tool's arguments. The `/sdk-tools` entry has their types.
    tool_input: Value,
    tool_use_id: String,
    /// Set if the tool belongs to an MCP server.
    mcp_server: Option<McpServerProvenance>,
}

/// A tool has succeeded.
#[hook_input("PostToolUse")]
pub struct PostToolUseHookInput {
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
#[hook_input("PostToolUseFailure")]
pub struct PostToolUseFailureHookInput {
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
#[hook_input("PostToolBatch")]
pub struct PostToolBatchHookInput {
    tool_calls: Vec<PostToolBatchToolCall>,
}

/// One call of a finished batch.
#[wire(export)]
pub struct PostToolBatchToolCall {
    tool_name: String,
    /// The tool's arguments. The `/sdk-tools` entry has their types.
    tool_input: Value,
    tool_use_id: String,
    tool_response: Option<Value>,
}

/// A tool call needs approval. The hook can answer in the user's place.
#[hook_input("PermissionRequest")]
pub struct PermissionRequestHookInput {
    tool_name: String,
    /// The tool's arguments. The `/sdk-tools` entry has their types.
    tool_input: Value,
    /// Changes that would spare the user this question in future.
    permission_suggestions: Option<Vec<PermissionUpdate>>,
    /// Set if the tool belongs to an MCP server.
    mcp_server: Option<McpServerProvenance>,
}

/// A tool call was refused without the user being asked.
#[hook_input("PermissionDenied")]
pub struct PermissionDeniedHookInput {
    tool_name: String,
    /// The tool's arguments. The `/sdk-tools` entry has their types.
    tool_input: Value,
    tool_use_id: String,
    reason: String,
    /// Set if the tool belongs to an MCP server.
    mcp_server: Option<McpServerProvenance>,
}

/// A shell command written into a skill's text is about to run.
#[hook_input("PreSkillShellCommand")]
pub struct PreSkillShellCommandHookInput {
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
#[hook_input("Elicitation")]
pub struct ElicitationHookInput {
    mcp_server_name: String,
    message: String,
    #[one_of("form", "url")]
    mode: Option<ElicitationMode>,
    url: Option<String>,
    elicitation_id: Option<String>,
    requested_schema: Option<JsonObject>,
}

/// An MCP server's question has been answered. The hook can change the answer.
#[hook_input("ElicitationResult")]
pub struct ElicitationResultHookInput {
    mcp_server_name: String,
    elicitation_id: Option<String>,
    mode: Option<ElicitationMode>,
    #[one_of("accept", "decline", "cancel")]
    action: ElicitationAction,
    content: Option<JsonObject>,
}
