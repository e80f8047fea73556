//! The inputs of hooks that mark the course of a turn.

use ts_rs::TS;

use super::input::BaseHookInput;
use crate::exports;
use crate::markers::Extends;
use crate::messages::conversation::SDKAssistantMessageError;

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
#[derive(TS)]
#[ts(optional_fields)]
pub struct UserPromptSubmitHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'UserPromptSubmit'")]
    hook_event_name: String,
    prompt: String,
    /// Who or what sent it.
    #[ts(optional, type = "'user' | 'sdk' | 'system' | 'loop_wakeup' | 'schedule_wakeup' | 'poll_event'")]
    source: Option<String>,
    session_title: Option<String>,
    /// Images and documents that came with it.
    attachments: Option<Vec<PromptAttachment>>,
}

#[derive(TS)]
#[ts(optional_fields)]
struct PromptAttachment {
    #[ts(type = "'image' | 'document'")]
    r#type: String,
    media_type: Option<String>,
    file_path: Option<String>,
}

/// A slash command or MCP prompt is being turned into a prompt.
#[derive(TS)]
#[ts(optional_fields)]
pub struct UserPromptExpansionHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'UserPromptExpansion'")]
    hook_event_name: String,
    #[ts(type = "'slash_command' | 'mcp_prompt'")]
    expansion_type: String,
    command_name: String,
    command_args: String,
    command_source: Option<String>,
    prompt: String,
}

/// More lines of a reply are ready to be shown.
#[derive(TS)]
pub struct MessageDisplayHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'MessageDisplay'")]
    hook_event_name: String,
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
#[derive(TS)]
#[ts(optional_fields)]
pub struct NotificationHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'Notification'")]
    hook_event_name: String,
    message: String,
    title: Option<String>,
    notification_type: String,
}

/// The main agent is about to end its turn. Blocking keeps it working.
#[derive(TS)]
#[ts(optional_fields)]
pub struct StopHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'Stop'")]
    hook_event_name: String,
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
#[derive(TS)]
#[ts(optional_fields)]
pub struct StopFailureHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'StopFailure'")]
    hook_event_name: String,
    error: SDKAssistantMessageError,
    error_details: Option<String>,
    /// The text that the agent ended on.
    last_assistant_message: Option<String>,
}

/// The main agent's turn was cut short.
#[derive(TS)]
pub struct InterruptHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'Interrupt'")]
    hook_event_name: String,
    /// Who did it. `session` means another Claude session.
    #[ts(type = "'user' | 'session' | 'system'")]
    source: String,
    #[ts(type = "'stop' | 'permission_denied' | 'rewind' | 'other'")]
    reason: String,
    #[ts(optional, type = "'terminal' | 'client'")]
    via: Option<String>,
}

/// A subagent is starting.
#[derive(TS)]
pub struct SubagentStartHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'SubagentStart'")]
    hook_event_name: String,
    agent_id: String,
    agent_type: String,
}

/// A subagent is about to finish. Blocking keeps it working.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SubagentStopHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'SubagentStop'")]
    hook_event_name: String,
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
#[derive(TS)]
#[ts(optional_fields)]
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
#[derive(TS)]
pub struct SessionCronSummary {
    id: String,
    /// In cron syntax.
    schedule: String,
    recurring: bool,
    prompt: String,
}

/// A teammate has run out of work.
#[derive(TS)]
pub struct TeammateIdleHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'TeammateIdle'")]
    hook_event_name: String,
    teammate_name: String,
    /// @deprecated A session has only one team.
    team_name: String,
}

/// A task is being added to the task list.
#[derive(TS)]
#[ts(optional_fields)]
pub struct TaskCreatedHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'TaskCreated'")]
    hook_event_name: String,
    task_id: String,
    task_subject: String,
    task_description: Option<String>,
    teammate_name: Option<String>,
    /// @deprecated A session has only one team.
    team_name: Option<String>,
}

/// A task on the task list is being marked as done.
#[derive(TS)]
#[ts(optional_fields)]
pub struct TaskCompletedHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'TaskCompleted'")]
    hook_event_name: String,
    task_id: String,
    task_subject: String,
    task_description: Option<String>,
    teammate_name: Option<String>,
    /// @deprecated A session has only one team.
    team_name: Option<String>,
}
