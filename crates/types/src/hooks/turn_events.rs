//! The inputs of hooks that mark the course of a turn.

use super::*;
use crate::messages::SDKAssistantMessageError;
use crate::wire::*;

/// A prompt has arrived, and the model has not seen it yet.
#[hook_input("UserPromptSubmit")]
pub struct UserPromptSubmitHookInput {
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
#[hook_input("UserPromptExpansion")]
pub struct UserPromptExpansionHookInput {
    #[one_of("slash_command", "mcp_prompt")]
    expansion_type: ExpansionType,
    command_name: String,
    command_args: String,
    command_source: Option<String>,
    prompt: String,
}

/// More lines of a reply are ready to be shown.
#[hook_input("MessageDisplay")]
pub struct MessageDisplayHookInput {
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
#[hook_input("Notification")]
pub struct NotificationHookInput {
    message: String,
    title: Option<String>,
    notification_type: String,
}

/// The main agent is about to end its turn. Blocking keeps it working.
#[hook_input("Stop")]
pub struct StopHookInput {
    stop: Flat<StopState>,
}

/// An API error has ended the turn.
#[hook_input("StopFailure")]
pub struct StopFailureHookInput {
    error: SDKAssistantMessageError,
    error_details: Option<String>,
    /// The text that the agent ended on.
    last_assistant_message: Option<String>,
}

/// The main agent's turn was cut short.
#[hook_input("Interrupt")]
pub struct InterruptHookInput {
    /// Who did it. `session` means another Claude session.
    #[one_of("user", "session", "system")]
    source: InterruptSource,
    #[one_of("stop", "permission_denied", "rewind", "other")]
    reason: InterruptReason,
    #[one_of("terminal", "client")]
    via: Option<InterruptChannel>,
}

/// A subagent is starting.
#[hook_input("SubagentStart")]
pub struct SubagentStartHookInput {
    agent_id: String,
    agent_type: String,
}

/// A subagent is about to finish. Blocking keeps it working.
#[hook_input("SubagentStop")]
pub struct SubagentStopHookInput {
    agent_id: String,
    /// The file in which the subagent's own conversation is saved.
    agent_transcript_path: String,
    agent_type: String,
    stop: Flat<StopState>,
}

/// Where an agent stands as it is about to stop.
#[wire(flattened)]
pub struct StopState {
    /// The agent is only still working because a hook blocked an earlier stop. Check it to avoid a loop.
    stop_hook_active: bool,
    /// The text that the agent ended on.
    last_assistant_message: Option<String>,
    /// Work that is still running, and may wake the session.
    background_tasks: Option<Vec<BackgroundTaskSummary>>,
    /// Scheduled prompts that will wake the session.
    session_crons: Option<Vec<SessionCronSummary>>,
}

/// A task that is running in the background.
#[wire(export)]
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
#[wire(export)]
pub struct SessionCronSummary {
    id: String,
    /// In cron syntax.
    schedule: String,
    recurring: bool,
    prompt: String,
}

/// A teammate has run out of work.
#[hook_input("TeammateIdle")]
pub struct TeammateIdleHookInput {
    teammate_name: String,
    /// @deprecated A session has only one team.
    team_name: String,
}

/// A task is being added to the task list.
#[hook_input("TaskCreated")]
pub struct TaskCreatedHookInput {
    task: Flat<TeamTask>,
}

/// A task on the task list is being marked as done.
#[hook_input("TaskCompleted")]
pub struct TaskCompletedHookInput {
    task: Flat<TeamTask>,
}

/// A task on the task list.
#[wire(flattened)]
pub struct TeamTask {
    task_id: String,
    task_subject: String,
    task_description: Option<String>,
    teammate_name: Option<String>,
    /// @deprecated A session has only one team.
    team_name: Option<String>,
}
