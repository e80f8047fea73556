//! The part of a hook's answer that depends on its event.

use ts_rs::TS;

use super::output::HookPermissionDecision;
use super::tool_events::ElicitationAction;
use crate::exports;
use crate::markers::{JsonObject, Unknown};
use crate::permissions::{PermissionBehavior, PermissionUpdate};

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
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct PreToolUseHookSpecificOutput {
    #[ts(type = "'PreToolUse'")]
    hook_event_name: String,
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
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct PostToolUseHookSpecificOutput {
    #[ts(type = "'PostToolUse'")]
    hook_event_name: String,
    /// Text for the model to read.
    additional_context: Option<String>,
    /// A note for auto mode's safety check.
    classifier_context: Option<String>,
    /// What the model gets instead of the real output.
    updated_tool_output: Option<Unknown>,
    /// Like `updatedToolOutput`, but only for MCP tools.
    #[ts(rename = "updatedMCPToolOutput")]
    updated_mcp_tool_output: Option<Unknown>,
}

/// Adds to a tool's error.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct PostToolUseFailureHookSpecificOutput {
    #[ts(type = "'PostToolUseFailure'")]
    hook_event_name: String,
    /// Text for the model to read.
    additional_context: Option<String>,
}

/// Adds to the results of a batch of tool calls.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct PostToolBatchHookSpecificOutput {
    #[ts(type = "'PostToolBatch'")]
    hook_event_name: String,
    /// Text for the model to read.
    additional_context: Option<String>,
}

/// Answers a request for approval.
#[derive(TS)]
#[ts(rename_all = "camelCase")]
pub struct PermissionRequestHookSpecificOutput {
    #[ts(type = "'PermissionRequest'")]
    hook_event_name: String,
    decision: PermissionRequestDecision,
}

#[derive(TS)]
#[ts(tag = "behavior", rename_all = "snake_case", rename_all_fields = "camelCase", optional_fields)]
enum PermissionRequestDecision {
    Allow { updated_input: Option<JsonObject>, updated_permissions: Option<Vec<PermissionUpdate>> },
    Deny { message: Option<String>, interrupt: Option<bool> },
}

/// Follows up on a refused tool call.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct PermissionDeniedHookSpecificOutput {
    #[ts(type = "'PermissionDenied'")]
    hook_event_name: String,
    /// Tells the model that it may try again.
    retry: Option<bool>,
}

/// Decides on a shell command in a skill.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct PreSkillShellCommandHookSpecificOutput {
    #[ts(type = "'PreSkillShellCommand'")]
    hook_event_name: String,
    /// Anything but `allow` stops the command.
    permission_decision: Option<HookPermissionDecision>,
    permission_decision_reason: Option<String>,
    /// The command cannot be changed: setting this stops it.
    updated_input: Option<JsonObject>,
}

/// Answers an MCP server's question.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct ElicitationHookSpecificOutput {
    #[ts(type = "'Elicitation'")]
    hook_event_name: String,
    action: Option<ElicitationAction>,
    content: Option<JsonObject>,
}

/// Replaces the user's answer to an MCP server.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct ElicitationResultHookSpecificOutput {
    #[ts(type = "'ElicitationResult'")]
    hook_event_name: String,
    action: Option<ElicitationAction>,
    content: Option<JsonObject>,
}

/// Adds to a prompt.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct UserPromptSubmitHookSpecificOutput {
    #[ts(type = "'UserPromptSubmit'")]
    hook_event_name: String,
    /// Text for the model to read.
    additional_context: Option<String>,
    /// Renames the session.
    session_title: Option<String>,
    /// Leaves the prompt out of the message that says it was blocked.
    suppress_original_prompt: Option<bool>,
}

/// Adds to an expanded command.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct UserPromptExpansionHookSpecificOutput {
    #[ts(type = "'UserPromptExpansion'")]
    hook_event_name: String,
    /// Text for the model to read.
    additional_context: Option<String>,
    /// Leaves the prompt out of the message that says it was blocked.
    suppress_original_prompt: Option<bool>,
}

/// Changes how a reply is shown, but not what is saved.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct MessageDisplayHookSpecificOutput {
    #[ts(type = "'MessageDisplay'")]
    hook_event_name: String,
    /// Shown instead of `delta`.
    display_content: Option<String>,
}

/// Follows up on a notification.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct NotificationHookSpecificOutput {
    #[ts(type = "'Notification'")]
    hook_event_name: String,
    /// Text for the model to read.
    additional_context: Option<String>,
}

/// Gives the main agent feedback, which it goes on to act on.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct StopHookSpecificOutput {
    #[ts(type = "'Stop'")]
    hook_event_name: String,
    /// Text for the model to read.
    additional_context: Option<String>,
}

/// Briefs a new subagent.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct SubagentStartHookSpecificOutput {
    #[ts(type = "'SubagentStart'")]
    hook_event_name: String,
    /// Text for the model to read.
    additional_context: Option<String>,
}

/// Gives a subagent feedback, which it goes on to act on.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct SubagentStopHookSpecificOutput {
    #[ts(type = "'SubagentStop'")]
    hook_event_name: String,
    /// Text for the model to read.
    additional_context: Option<String>,
}

/// Reports on the setup.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct SetupHookSpecificOutput {
    #[ts(type = "'Setup'")]
    hook_event_name: String,
    /// Text for the model to read.
    additional_context: Option<String>,
}

/// Prepares a session.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct SessionStartHookSpecificOutput {
    #[ts(type = "'SessionStart'")]
    hook_event_name: String,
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
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct PreModelSwitchHookSpecificOutput {
    #[ts(type = "'PreModelSwitch'")]
    hook_event_name: String,
    permission_decision: Option<PermissionBehavior>,
    permission_decision_reason: Option<String>,
}

/// Briefs the new model.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct PostModelSwitchHookSpecificOutput {
    #[ts(type = "'PostModelSwitch'")]
    hook_event_name: String,
    /// Text for the model to read.
    additional_context: Option<String>,
}

/// Chooses what to watch in the new directory.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct CwdChangedHookSpecificOutput {
    #[ts(type = "'CwdChanged'")]
    hook_event_name: String,
    /// Files that should raise `FileChanged` events.
    watch_paths: Option<Vec<String>>,
}

/// Chooses what to watch from now on.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct FileChangedHookSpecificOutput {
    #[ts(type = "'FileChanged'")]
    hook_event_name: String,
    /// Files that should raise `FileChanged` events.
    watch_paths: Option<Vec<String>>,
}

/// Says where the new worktree is.
#[derive(TS)]
#[ts(rename_all = "camelCase")]
pub struct WorktreeCreateHookSpecificOutput {
    #[ts(type = "'WorktreeCreate'")]
    hook_event_name: String,
    /// An absolute path.
    worktree_path: String,
}
