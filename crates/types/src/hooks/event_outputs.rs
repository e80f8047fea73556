//! The part of a hook's answer that depends on its event.

use super::*;
use crate::permissions::{PermissionBehavior, PermissionUpdate};
use crate::wire::*;

exports![
    PreToolUseHookSpecificOutput,
    PostToolUseHookSpecificOutput,
    PostToolUseFailureHookSpecificOutput,
    PostToolBatchHookSpecificOutput,
    PermissionRequestHookSpecificOutput,
    PermissionDeniedHookSpecificOutput,
    PreSkillShellCommandHookSpecificOutput,
    ElicitationHookSpecificOutput,
    ElicitationResultHookSpecificOutput,
    UserPromptSubmitHookSpecificOutput,
    UserPromptExpansionHookSpecificOutput,
    MessageDisplayHookSpecificOutput,
    NotificationHookSpecificOutput,
    StopHookSpecificOutput,
    SubagentStartHookSpecificOutput,
    SubagentStopHookSpecificOutput,
    SetupHookSpecificOutput,
    SessionStartHookSpecificOutput,
    PreModelSwitchHookSpecificOutput,
    PostModelSwitchHookSpecificOutput,
    CwdChangedHookSpecificOutput,
    FileChangedHookSpecificOutput,
    WorktreeCreateHookSpecificOutput
];

/// Decides on a tool call, or changes it.
#[wire(hookEventName = "PreToolUse")]
#[serde(rename_all = "camelCase")]
pub struct PreToolUseHookSpecificOutput {
    /// Without one, the usual rules decide.
    permission_decision: Option<HookPermissionDecision>,
    /// After a denial, the model reads this.
    permission_decision_reason: Option<String>,
    /// Runs the tool with this input instead.
    updated_input: Option<JsonObject>,
    /// Text for the model to read.
    additional_context: Option<String>,
}

/// Adds to a tool's output, or replaces it.
#[wire(hookEventName = "PostToolUse")]
#[serde(rename_all = "camelCase")]
pub struct PostToolUseHookSpecificOutput {
    /// Text for the model to read.
    additional_context: Option<String>,
    /// A note for auto mode's safety check.
    classifier_context: Option<String>,
    /// What the model gets instead of the real output.
    updated_tool_output: Option<Value>,
    /// Like `updatedToolOutput`, but only for MCP tools.
    #[serde(rename = "updatedMCPToolOutput")]
    updated_mcp_tool_output: Option<Value>,
}

/// Adds to a tool's error.
#[wire(hookEventName = "PostToolUseFailure")]
#[serde(rename_all = "camelCase")]
pub struct PostToolUseFailureHookSpecificOutput {
    /// Text for the model to read.
    additional_context: Option<String>,
}

/// Adds to the results of a batch of tool calls.
#[wire(hookEventName = "PostToolBatch")]
#[serde(rename_all = "camelCase")]
pub struct PostToolBatchHookSpecificOutput {
    /// Text for the model to read.
    additional_context: Option<String>,
}

/// Answers a request for approval.
#[wire(hookEventName = "PermissionRequest")]
#[serde(rename_all = "camelCase")]
pub struct PermissionRequestHookSpecificOutput {
    decision: PermissionRequestDecision,
}

#[wire]
#[serde(tag = "behavior", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub enum PermissionRequestDecision {
    Allow { updated_input: Option<JsonObject>, updated_permissions: Option<Vec<PermissionUpdate>> },
    Deny { message: Option<String>, interrupt: Option<bool> },
}

/// Follows up on a refused tool call.
#[wire(hookEventName = "PermissionDenied")]
#[serde(rename_all = "camelCase")]
pub struct PermissionDeniedHookSpecificOutput {
    /// Tells the model that it may try again.
    retry: Option<bool>,
}

/// Decides on a shell command in a skill.
#[wire(hookEventName = "PreSkillShellCommand")]
#[serde(rename_all = "camelCase")]
pub struct PreSkillShellCommandHookSpecificOutput {
    /// Anything but `allow` stops the command.
    permission_decision: Option<HookPermissionDecision>,
    permission_decision_reason: Option<String>,
    /// The command cannot be changed: setting this stops it.
    updated_input: Option<JsonObject>,
}

/// Answers an MCP server's question.
#[wire(hookEventName = "Elicitation")]
#[serde(rename_all = "camelCase")]
pub struct ElicitationHookSpecificOutput {
    action: Option<ElicitationAction>,
    content: Option<JsonObject>,
}

/// Replaces the user's answer to an MCP server.
#[wire(hookEventName = "ElicitationResult")]
#[serde(rename_all = "camelCase")]
pub struct ElicitationResultHookSpecificOutput {
    action: Option<ElicitationAction>,
    content: Option<JsonObject>,
}

/// Adds to a prompt.
#[wire(hookEventName = "UserPromptSubmit")]
#[serde(rename_all = "camelCase")]
pub struct UserPromptSubmitHookSpecificOutput {
    /// Text for the model to read.
    additional_context: Option<String>,
    /// Renames the session.
    session_title: Option<String>,
    /// Leaves the prompt out of the message that says it was blocked.
    suppress_original_prompt: Option<bool>,
}

/// Adds to an expanded command.
#[wire(hookEventName = "UserPromptExpansion")]
#[serde(rename_all = "camelCase")]
pub struct UserPromptExpansionHookSpecificOutput {
    /// Text for the model to read.
    additional_context: Option<String>,
    /// Leaves the prompt out of the message that says it was blocked.
    suppress_original_prompt: Option<bool>,
}

/// Changes how a reply is shown, but not what is saved.
#[wire(hookEventName = "MessageDisplay")]
#[serde(rename_all = "camelCase")]
pub struct MessageDisplayHookSpecificOutput {
    /// Shown instead of `delta`.
    display_content: Option<String>,
}

/// Follows up on a notification.
#[wire(hookEventName = "Notification")]
#[serde(rename_all = "camelCase")]
pub struct NotificationHookSpecificOutput {
    /// Text for the model to read.
    additional_context: Option<String>,
}

/// Gives the main agent feedback, which it goes on to act on.
#[wire(hookEventName = "Stop")]
#[serde(rename_all = "camelCase")]
pub struct StopHookSpecificOutput {
    /// Text for the model to read.
    additional_context: Option<String>,
}

/// Briefs a new subagent.
#[wire(hookEventName = "SubagentStart")]
#[serde(rename_all = "camelCase")]
pub struct SubagentStartHookSpecificOutput {
    /// Text for the model to read.
    additional_context: Option<String>,
}

/// Gives a subagent feedback, which it goes on to act on.
#[wire(hookEventName = "SubagentStop")]
#[serde(rename_all = "camelCase")]
pub struct SubagentStopHookSpecificOutput {
    /// Text for the model to read.
    additional_context: Option<String>,
}

/// Reports on the setup.
#[wire(hookEventName = "Setup")]
#[serde(rename_all = "camelCase")]
pub struct SetupHookSpecificOutput {
    /// Text for the model to read.
    additional_context: Option<String>,
}

/// Prepares a session.
#[wire(hookEventName = "SessionStart")]
#[serde(rename_all = "camelCase")]
pub struct SessionStartHookSpecificOutput {
    /// Text for the model to read.
    additional_context: Option<String>,
    initial_user_message: Option<String>,
    /// Renames the session.
    session_title: Option<String>,
    /// Files that should raise `FileChanged` events.
    watch_paths: Option<Vec<String>>,
    /// Looks for skills again, to find those that the hook installed.
    reload_skills: Option<bool>,
}

/// Decides on a change of model.
#[wire(hookEventName = "PreModelSwitch")]
#[serde(rename_all = "camelCase")]
pub struct PreModelSwitchHookSpecificOutput {
    permission_decision: Option<PermissionBehavior>,
    permission_decision_reason: Option<String>,
}

/// Briefs the new model.
#[wire(hookEventName = "PostModelSwitch")]
#[serde(rename_all = "camelCase")]
pub struct PostModelSwitchHookSpecificOutput {
    /// Text for the model to read.
    additional_context: Option<String>,
}

/// Chooses what to watch in the new directory.
#[wire(hookEventName = "CwdChanged")]
#[serde(rename_all = "camelCase")]
pub struct CwdChangedHookSpecificOutput {
    /// Files that should raise `FileChanged` events.
    watch_paths: Option<Vec<String>>,
}

/// Chooses what to watch from now on.
#[wire(hookEventName = "FileChanged")]
#[serde(rename_all = "camelCase")]
pub struct FileChangedHookSpecificOutput {
    /// Files that should raise `FileChanged` events.
    watch_paths: Option<Vec<String>>,
}

/// Says where the new worktree is.
#[wire(hookEventName = "WorktreeCreate")]
#[serde(rename_all = "camelCase")]
pub struct WorktreeCreateHookSpecificOutput {
    /// An absolute path.
    worktree_path: String,
}
