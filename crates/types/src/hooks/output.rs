//! What a hook may answer.

use ts_rs::TS;

use super::event_outputs::{
    CwdChangedHookSpecificOutput, ElicitationHookSpecificOutput, ElicitationResultHookSpecificOutput,
    FileChangedHookSpecificOutput, MessageDisplayHookSpecificOutput, NotificationHookSpecificOutput,
    PermissionDeniedHookSpecificOutput, PermissionRequestHookSpecificOutput,
    PostModelSwitchHookSpecificOutput, PostToolBatchHookSpecificOutput, PostToolUseFailureHookSpecificOutput,
    PostToolUseHookSpecificOutput, PreModelSwitchHookSpecificOutput, PreSkillShellCommandHookSpecificOutput,
    PreToolUseHookSpecificOutput, SessionStartHookSpecificOutput, SetupHookSpecificOutput,
    StopHookSpecificOutput, SubagentStartHookSpecificOutput, SubagentStopHookSpecificOutput,
    UserPromptExpansionHookSpecificOutput, UserPromptSubmitHookSpecificOutput,
    WorktreeCreateHookSpecificOutput,
};
use crate::exports;
use crate::markers::True;

exports![HookJSONOutput, AsyncHookJSONOutput, SyncHookJSONOutput, HookPermissionDecision];

/// What a hook answers. `{}` changes nothing.
#[derive(TS)]
#[ts(untagged)]
pub enum HookJSONOutput {
    Async(AsyncHookJSONOutput),
    Sync(SyncHookJSONOutput),
}

/// Lets the agent carry on without waiting for the hook's work.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct AsyncHookJSONOutput {
    r#async: True,
    async_timeout: Option<u64>,
}

/// An answer that the agent acts on before it carries on.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct SyncHookJSONOutput {
    /// `false` stops the agent.
    r#continue: Option<bool>,
    /// Keeps the hook's output out of the displayed transcript.
    suppress_output: Option<bool>,
    /// Shown to the user when `continue` is `false`.
    stop_reason: Option<String>,
    /// `block` refuses what the event announced, such as a prompt or a stop.
    #[ts(optional, type = "'approve' | 'block'")]
    decision: Option<String>,
    /// A warning for the user.
    system_message: Option<String>,
    /// An escape sequence that sets the terminal's title or raises a notification.
    terminal_sequence: Option<String>,
    /// Explains `decision`.
    reason: Option<String>,
    /// What only this event accepts. Its `hookEventName` must name the event.
    hook_specific_output: Option<HookSpecificOutput>,
}

#[derive(TS)]
#[ts(untagged)]
enum HookSpecificOutput {
    PreToolUse(PreToolUseHookSpecificOutput),
    UserPromptSubmit(UserPromptSubmitHookSpecificOutput),
    UserPromptExpansion(UserPromptExpansionHookSpecificOutput),
    SessionStart(SessionStartHookSpecificOutput),
    Setup(SetupHookSpecificOutput),
    PreModelSwitch(PreModelSwitchHookSpecificOutput),
    PostModelSwitch(PostModelSwitchHookSpecificOutput),
    SubagentStart(SubagentStartHookSpecificOutput),
    PostToolUse(PostToolUseHookSpecificOutput),
    PostToolUseFailure(PostToolUseFailureHookSpecificOutput),
    PostToolBatch(PostToolBatchHookSpecificOutput),
    Stop(StopHookSpecificOutput),
    SubagentStop(SubagentStopHookSpecificOutput),
    PermissionDenied(PermissionDeniedHookSpecificOutput),
    Notification(NotificationHookSpecificOutput),
    PermissionRequest(PermissionRequestHookSpecificOutput),
    Elicitation(ElicitationHookSpecificOutput),
    ElicitationResult(ElicitationResultHookSpecificOutput),
    CwdChanged(CwdChangedHookSpecificOutput),
    FileChanged(FileChangedHookSpecificOutput),
    WorktreeCreate(WorktreeCreateHookSpecificOutput),
    MessageDisplay(MessageDisplayHookSpecificOutput),
    PreSkillShellCommand(PreSkillShellCommandHookSpecificOutput),
}

/// A hook's verdict on a tool call. `defer` ends the turn, leaving the call for a resumed session.
#[derive(TS)]
#[ts(rename_all = "snake_case")]
pub enum HookPermissionDecision {
    Allow,
    Deny,
    Ask,
    Defer,
}
