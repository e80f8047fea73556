//! The inputs of hooks that mark the course of a turn.

use super::*;
use crate::messages::SDKAssistantMessageError;
use crate::wire::*;

exports![
    UserPromptSubmitHookInput,
    UserPromptExpansionHookInput,
    MessageDisplayHookInput,
    NotificationHookInput,
    StopHookInput,
    StopFailureHookInput,
    InterruptHookInput,
    SubagentStartHookInput,
    SubagentStopHookInput,
    BackgroundTaskSummary,
    SessionCronSummary,
    TeammateIdleHookInput,
    TaskCreatedHookInput,
    TaskCompletedHookInput
];

/// A prompt has arrived, and the model has not seen it yet.
#[wire(hook_event_name = "UserPromptSubmit")]
pub struct UserPromptSubmitHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    prompt: String,
    /// Who or what sent it.
    #[one_of("user", "sdk", "system", "loop_wakeup", "schedule_wakeup", "poll_event")]
    source: Option<PromptSource>,
    session_title: Option<String>,
    /// Images and documents that came with it.
    attachments: Option<Vec<PromptAttachment>>,
}

#[wire]
pub struct PromptAttachment {
    #[one_of("image", "document")]
    r#type: PromptAttachmentKind,
    media_type: Option<String>,
    file_path: Option<String>,
}

/// A slash command or MCP prompt is being turned into a prompt.
#[wire(hook_event_name = "UserPromptExpansion")]
pub struct UserPromptExpansionHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    #[one_of("slash_command", "mcp_prompt")]
    expansion_type: ExpansionType,
    command_name: String,
    command_args: String,
    command_source: Option<String>,
    prompt: String,
}

/// More lines of a reply are ready to be shown.
#[wire(hook_event_name = "MessageDisplay")]
pub struct MessageDisplayHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    turn_id: String,
    /// The same for every piece of one reply. It is not the API's message id.
    message_id: String,
    /// Counts the pieces from 0.
    index: u64,
    /// This is the last piece.
    r#final: bool,
    /// The text that is new since the previous piece.
    delta: String,
}

/// Claude Code wants the user's attention.
#[wire(hook_event_name = "Notification")]
pub struct NotificationHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    message: String,
    title: Option<String>,
    notification_type: String,
}

/// The main agent is about to end its turn. Blocking keeps it working.
#[wire(hook_event_name = "Stop")]
pub struct StopHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    /// The agent is only still working because a hook blocked an earlier stop. Check it to avoid a loop.
    stop_hook_active: bool,
    /// The text that the agent ended on.
    last_assistant_message: Option<String>,
    /// Work that is still running, and may wake the session.
    background_tasks: Option<Vec<BackgroundTaskSummary>>,
    /// Scheduled prompts that will wake the session.
    session_crons: Option<Vec<SessionCronSummary>>,
}

/// An API error has ended the turn.
#[wire(hook_event_name = "StopFailure")]
pub struct StopFailureHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    error: SDKAssistantMessageError,
    error_details: Option<String>,
    /// The text that the agent ended on.
    last_assistant_message: Option<String>,
}

/// The main agent's turn was cut short.
#[wire(hook_event_name = "Interrupt")]
pub struct InterruptHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    /// Who did it. `session` means another Claude session.
    #[one_of("user", "session", "system")]
    source: InterruptSource,
    #[one_of("stop", "permission_denied", "rewind", "other")]
    reason: InterruptReason,
    #[one_of("terminal", "client")]
    via: Option<InterruptChannel>,
}

/// A subagent is starting.
#[wire(hook_event_name = "SubagentStart")]
pub struct SubagentStartHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    agent_id: String,
    agent_type: String,
}

/// A subagent is about to finish. Blocking keeps it working.
#[wire(hook_event_name = "SubagentStop")]
pub struct SubagentStopHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    /// The agent is only still working because a hook blocked an earlier stop. Check it to avoid a loop.
    stop_hook_active: bool,
    agent_id: String,
    /// The file in which the subagent's own conversation is saved.
    agent_transcript_path: String,
    agent_type: String,
    /// The text that the agent ended on.
    last_assistant_message: Option<String>,
    /// Work that is still running, and may wake the session.
    background_tasks: Option<Vec<BackgroundTaskSummary>>,
    /// Scheduled prompts that will wake the session.
    session_crons: Option<Vec<SessionCronSummary>>,
}

/// A task that is running in the background.
#[wire]
pub struct BackgroundTaskSummary {
    id: String,
    /// Such as `shell`, `subagent`, `monitor` or `workflow`. It decides which optional fields are set.
    r#type: String,
    status: String,
    description: String,
    command: Option<String>,
    agent_type: Option<String>,
    server: Option<String>,
    tool: Option<String>,
    name: Option<String>,
}

/// A prompt that is scheduled for later.
#[wire]
pub struct SessionCronSummary {
    id: String,
    /// In cron syntax.
    schedule: String,
    recurring: bool,
    prompt: String,
}

/// A teammate has run out of work.
#[wire(hook_event_name = "TeammateIdle")]
pub struct TeammateIdleHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    teammate_name: String,
    /// @deprecated A session has only one team.
    team_name: String,
}

/// A task is being added to the task list.
#[wire(hook_event_name = "TaskCreated")]
pub struct TaskCreatedHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    task_id: String,
    task_subject: String,
    task_description: Option<String>,
    teammate_name: Option<String>,
    /// @deprecated A session has only one team.
    team_name: Option<String>,
}

/// A task on the task list is being marked as done.
#[wire(hook_event_name = "TaskCompleted")]
pub struct TaskCompletedHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    task_id: String,
    task_subject: String,
    task_description: Option<String>,
    teammate_name: Option<String>,
    /// @deprecated A session has only one team.
    team_name: Option<String>,
}
