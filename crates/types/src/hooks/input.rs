//! What a hook is given.

use super::*;
use crate::wire::*;

/// What a hook is given. Narrow it on `hook_event_name`.
#[wire(export, union)]
pub enum HookInput {
    PreToolUse(PreToolUseHookInput),
    PostToolUse(PostToolUseHookInput),
    PostToolUseFailure(PostToolUseFailureHookInput),
    PostToolBatch(PostToolBatchHookInput),
    PermissionDenied(PermissionDeniedHookInput),
    Notification(NotificationHookInput),
    UserPromptSubmit(UserPromptSubmitHookInput),
    UserPromptExpansion(UserPromptExpansionHookInput),
    SessionStart(SessionStartHookInput),
    SessionEnd(SessionEndHookInput),
    Stop(StopHookInput),
    StopFailure(StopFailureHookInput),
    Interrupt(InterruptHookInput),
    SubagentStart(SubagentStartHookInput),
    SubagentStop(SubagentStopHookInput),
    PreCompact(PreCompactHookInput),
    PostCompact(PostCompactHookInput),
    PreModelSwitch(PreModelSwitchHookInput),
    PostModelSwitch(PostModelSwitchHookInput),
    PermissionRequest(PermissionRequestHookInput),
    Setup(SetupHookInput),
    TeammateIdle(TeammateIdleHookInput),
    TaskCreated(TaskCreatedHookInput),
    TaskCompleted(TaskCompletedHookInput),
    Elicitation(ElicitationHookInput),
    ElicitationResult(ElicitationResultHookInput),
    ConfigChange(ConfigChangeHookInput),
    InstructionsLoaded(InstructionsLoadedHookInput),
    WorktreeCreate(WorktreeCreateHookInput),
    WorktreeRemove(WorktreeRemoveHookInput),
    CwdChanged(CwdChangedHookInput),
    FileChanged(FileChangedHookInput),
    DirectoryAdded(DirectoryAddedHookInput),
    MessageDisplay(MessageDisplayHookInput),
    PreSkillShellCommand(PreSkillShellCommandHookInput),
}

/// What every hook is told.
// Where an event declares one of these fields again, its own field gets the value, and the one here is `None`.
#[wire(export, flattened)]
pub struct BaseHookInput {
    session_id: String,
    /// The file in which the session is saved.
    transcript_path: String,
    cwd: String,
    /// Shared by all the events that follow from one prompt.
    prompt_id: Option<String>,
    permission_mode: Option<String>,
    /// Set only inside a subagent.
    agent_id: Option<String>,
    /// The name of the subagent, or of the agent that the session runs as.
    agent_type: Option<String>,
    /// The reasoning effort of this turn.
    effort: Option<HookEffort>,
    /// The model at work, which inside a subagent is the subagent's.
    model: Option<String>,
    context_window: Option<HookContextWindow>,
}

#[wire]
pub struct HookEffort {
    level: String,
}

#[wire]
pub struct HookContextWindow {
    context_window_size: u64,
}
