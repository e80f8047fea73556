//! The part of a hook's answer that depends on its event.

use super::*;
use crate::permissions::{PermissionBehavior, PermissionUpdate};
use crate::wire::*;

/// Decides on a tool call, or changes it.
#[wire(export, camelCase, hookEventName = "PreToolUse")]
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
#[wire(export, camelCase, hookEventName = "PostToolUse")]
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

/// Answers a request for approval.
#[wire(export, camelCase, hookEventName = "PermissionRequest")]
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
#[wire(export, camelCase, hookEventName = "PermissionDenied")]
pub struct PermissionDeniedHookSpecificOutput {
    /// Tells the model that it may try again.
    retry: Option<bool>,
}

/// Decides on a shell command in a skill.
#[wire(export, camelCase, hookEventName = "PreSkillShellCommand")]
pub struct PreSkillShellCommandHookSpecificOutput {
    /// Anything but `allow` stops the command.
    permission_decision: Option<HookPermissionDecision>,
    permission_decision_reason: Option<String>,
    /// The command cannot be changed: setting this stops it.
    updated_input: Option<JsonObject>,
}

/// Answers an MCP server's question.
#[wire(export, camelCase, hookEventName = "Elicitation")]
pub struct ElicitationHookSpecificOutput {
    action: Option<ElicitationAction>,
    content: Option<JsonObject>,
}

/// Replaces the user's answer to an MCP server.
#[wire(export, camelCase, hookEventName = "ElicitationResult")]
pub struct ElicitationResultHookSpecificOutput {
    action: Option<ElicitationAction>,
    content: Option<JsonObject>,
}

/// Adds to a prompt.
#[wire(export, camelCase, hookEventName = "UserPromptSubmit")]
pub struct UserPromptSubmitHookSpecificOutput {
    /// Text for the model to read.
    additional_context: Option<String>,
    /// Renames the session.
    session_title: Option<String>,
    /// Leaves the prompt out of the message that says it was blocked.
    suppress_original_prompt: Option<bool>,
}

/// Adds to an expanded command.
#[wire(export, camelCase, hookEventName = "UserPromptExpansion")]
pub struct UserPromptExpansionHookSpecificOutput {
    /// Text for the model to read.
    additional_context: Option<String>,
    /// Leaves the prompt out of the message that says it was blocked.
    suppress_original_prompt: Option<bool>,
}

/// Changes how a reply is shown, but not what is saved.
#[wire(export, camelCase, hookEventName = "MessageDisplay")]
pub struct MessageDisplayHookSpecificOutput {
    /// Shown instead of `delta`.
    display_content: Option<String>,
}

/// Prepares a session.
#[wire(export, camelCase, hookEventName = "SessionStart")]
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
#[wire(export, camelCase, hookEventName = "PreModelSwitch")]
pub struct PreModelSwitchHookSpecificOutput {
    permission_decision: Option<PermissionBehavior>,
    permission_decision_reason: Option<String>,
}

/// Chooses what to watch in the new directory.
#[wire(export, camelCase, hookEventName = "CwdChanged")]
pub struct CwdChangedHookSpecificOutput {
    /// Files that should raise `FileChanged` events.
    watch_paths: Option<Vec<String>>,
}

/// Chooses what to watch from now on.
#[wire(export, camelCase, hookEventName = "FileChanged")]
pub struct FileChangedHookSpecificOutput {
    /// Files that should raise `FileChanged` events.
    watch_paths: Option<Vec<String>>,
}

/// Says where the new worktree is.
#[wire(export, camelCase, hookEventName = "WorktreeCreate")]
pub struct WorktreeCreateHookSpecificOutput {
    /// An absolute path.
    worktree_path: String,
}

/// Declares the answers that hold nothing but text for the model.
macro_rules! context_only {
    ($($(#[$doc:meta])* $name:ident = $event:tt;)+) => {$(
        $(#[$doc])*
        #[wire(export, camelCase, hookEventName = $event)]
        pub struct $name {
            /// Text for the model to read.
            additional_context: Option<String>,
        }
    )+};
}

context_only! {
    /// Adds to a tool's error.
    PostToolUseFailureHookSpecificOutput = "PostToolUseFailure";
    /// Adds to the results of a batch of tool calls.
    PostToolBatchHookSpecificOutput = "PostToolBatch";
    /// Follows up on a notification.
    NotificationHookSpecificOutput = "Notification";
    /// Gives the main agent feedback, which it goes on to act on.
    StopHookSpecificOutput = "Stop";
    /// Briefs a new subagent.
    SubagentStartHookSpecificOutput = "SubagentStart";
    /// Gives a subagent feedback, which it goes on to act on.
    SubagentStopHookSpecificOutput = "SubagentStop";
    /// Reports on the setup.
    SetupHookSpecificOutput = "Setup";
    /// Briefs the new model.
    PostModelSwitchHookSpecificOutput = "PostModelSwitch";
}
