//! What a hook may answer.

use super::*;
use crate::wire::*;

/// What a hook answers. `{}` changes nothing.
#[wire(export, union)]
pub enum HookJSONOutput {
    Async(AsyncHookJSONOutput),
    Sync(SyncHookJSONOutput),
}

/// The answer that changes nothing.
#[cfg(not(test))]
impl Default for HookJSONOutput {
    fn default() -> Self {
        SyncHookJSONOutput::default().into()
    }
}

#[cfg(not(test))]
impl HookJSONOutput {
    /// An answer that holds only what its event accepts, such as a `PreToolUseHookSpecificOutput`.
    pub fn specific(output: impl Into<HookSpecificOutput>) -> Self {
        SyncHookJSONOutput { hook_specific_output: Some(output.into()), ..Default::default() }.into()
    }
}

/// Lets the agent carry on without waiting for the hook's work.
#[wire(export, camelCase, async = true)]
pub struct AsyncHookJSONOutput {
    async_timeout: Option<u64>,
}

/// An answer that the agent acts on before it carries on.
#[wire(export, camelCase)]
pub struct SyncHookJSONOutput {
    /// `false` stops the agent.
    r#continue: Option<bool>,
    /// Keeps the hook's output out of the displayed transcript.
    suppress_output: Option<bool>,
    /// Shown to the user when `continue` is `false`.
    stop_reason: Option<String>,
    /// `block` refuses what the event announced, such as a prompt or a stop.
    #[one_of("approve", "block")]
    decision: Option<HookDecision>,
    /// A warning for the user.
    system_message: Option<String>,
    /// An escape sequence that sets the terminal's title or raises a notification.
    terminal_sequence: Option<String>,
    /// Explains `decision`.
    reason: Option<String>,
    /// What only this event accepts. Its `hookEventName` must name the event.
    hook_specific_output: Option<HookSpecificOutput>,
}

#[wire(union)]
pub enum HookSpecificOutput {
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
#[wire(export)]
pub enum HookPermissionDecision {
    Allow,
    Deny,
    Ask,
    Defer,
}
