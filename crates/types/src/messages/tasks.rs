//! Messages about tools, hooks and background tasks at work.

use ts_rs::TS;

use super::{MessageIds, System};
use crate::exports;
use crate::markers::Nullable;
use crate::mcp_status::SDKMcpResourceLink;

exports![
    SDKTaskStartedMessage,
    SDKTaskProgressMessage,
    SDKTaskUpdatedMessage,
    SDKTaskNotificationMessage,
    SDKBackgroundTasksChangedMessage,
    SDKToolProgressMessage,
    SDKToolUseSummaryMessage,
    SDKHookStartedMessage,
    SDKHookProgressMessage,
    SDKHookResponseMessage,
    SDKControlRequestProgressMessage
];

/// A subagent, shell command or other task has started.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKTaskStartedMessage {
    r#type: System,
    #[ts(type = "'task_started'")]
    subtype: String,
    task_id: String,
    /// Tells apart the runs of a task that is resumed.
    run_id: Option<String>,
    /// The tool call that started it.
    tool_use_id: Option<String>,
    description: String,
    subagent_type: Option<String>,
    /// `false` if that call waits for it.
    is_backgrounded: Option<bool>,
    /// 1 for a subagent of the main agent, 2 for a subagent of that one, and so on.
    spawn_depth: Option<u64>,
    /// The subagent that started this task.
    parent_task_id: Option<String>,
    task_type: Option<String>,
    workflow_name: Option<String>,
    prompt: Option<String>,
    /// Not worth showing in the conversation.
    skip_transcript: Option<bool>,
    /// Housekeeping that should not count as activity.
    ambient: Option<bool>,
    #[ts(flatten)]
    ids: MessageIds,
}

/// How a running task is getting on.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKTaskProgressMessage {
    r#type: System,
    #[ts(type = "'task_progress'")]
    subtype: String,
    task_id: String,
    /// Tells apart the runs of a task that is resumed.
    run_id: Option<String>,
    tool_use_id: Option<String>,
    description: String,
    subagent_type: Option<String>,
    usage: TaskUsage,
    last_tool_name: Option<String>,
    /// A line of status. For subagents it needs `agentProgressSummaries`.
    summary: Option<String>,
    #[ts(flatten)]
    ids: MessageIds,
}

#[derive(TS)]
struct TaskUsage {
    total_tokens: u64,
    tool_uses: u64,
    duration_ms: f64,
}

/// A task's state has changed.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKTaskUpdatedMessage {
    r#type: System,
    #[ts(type = "'task_updated'")]
    subtype: String,
    task_id: String,
    /// Tells apart the runs of a task that is resumed.
    run_id: Option<String>,
    /// Only the fields that changed.
    patch: TaskPatch,
    #[ts(flatten)]
    ids: MessageIds,
}

#[derive(TS)]
#[ts(optional_fields)]
struct TaskPatch {
    #[ts(optional, type = "'pending' | 'running' | 'completed' | 'failed' | 'killed' | 'paused'")]
    status: Option<String>,
    description: Option<String>,
    end_time: Option<u64>,
    total_paused_ms: Option<f64>,
    error: Option<String>,
    is_backgrounded: Option<bool>,
}

/// A task has ended.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKTaskNotificationMessage {
    r#type: System,
    #[ts(type = "'task_notification'")]
    subtype: String,
    task_id: String,
    /// Tells apart the runs of a task that is resumed.
    run_id: Option<String>,
    tool_use_id: Option<String>,
    #[ts(type = "'completed' | 'failed' | 'stopped'")]
    status: String,
    /// Set if it was closed because the process that ran it is gone.
    #[ts(optional, type = "'worker_restart' | 'unfinished_at_resume'")]
    reason: Option<String>,
    task_type: Option<String>,
    /// The file that holds its output.
    output_file: String,
    summary: String,
    usage: Option<TaskUsage>,
    duration_ms: Option<f64>,
    resource_links: Option<Vec<SDKMcpResourceLink>>,
    /// Not worth showing in the conversation.
    skip_transcript: Option<bool>,
    /// Housekeeping that should not count as activity.
    ambient: Option<bool>,
    #[ts(flatten)]
    ids: MessageIds,
}

/// The set of background tasks has changed.
#[derive(TS)]
pub struct SDKBackgroundTasksChangedMessage {
    r#type: System,
    #[ts(type = "'background_tasks_changed'")]
    subtype: String,
    /// All that are running now.
    tasks: Vec<LiveTask>,
    #[ts(flatten)]
    ids: MessageIds,
}

#[derive(TS)]
#[ts(optional_fields)]
struct LiveTask {
    task_id: String,
    /// Tells apart the runs of a task that is resumed.
    run_id: Option<String>,
    task_type: String,
    subagent_type: Option<String>,
    description: String,
    /// The subagent that started this task.
    parent_task_id: Option<String>,
    /// Housekeeping that should not count as activity.
    ambient: Option<bool>,
}

/// A tool is still running.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKToolProgressMessage {
    #[ts(type = "'tool_progress'")]
    r#type: String,
    tool_use_id: String,
    tool_name: String,
    parent_tool_use_id: Nullable<String>,
    elapsed_time_seconds: f64,
    task_id: Option<String>,
    heartbeat: Option<bool>,
    subagent_type: Option<String>,
    /// Set while its subagent waits to repeat a failed request.
    subagent_retry: Option<SubagentRetry>,
    description: Option<String>,
    #[ts(flatten)]
    ids: MessageIds,
}

#[derive(TS)]
struct SubagentRetry {
    agent_id: String,
    attempt: u64,
    max_retries: u64,
    retry_delay_ms: f64,
    error_status: Nullable<u64>,
    error_category: String,
}

/// A short account of the latest tool calls.
#[derive(TS)]
pub struct SDKToolUseSummaryMessage {
    #[ts(type = "'tool_use_summary'")]
    r#type: String,
    summary: String,
    preceding_tool_use_ids: Vec<String>,
    #[ts(flatten)]
    ids: MessageIds,
}

/// A hook has started. For most events, this needs `includeHookEvents`.
#[derive(TS)]
pub struct SDKHookStartedMessage {
    r#type: System,
    #[ts(type = "'hook_started'")]
    subtype: String,
    hook_id: String,
    hook_name: String,
    hook_event: String,
    #[ts(flatten)]
    ids: MessageIds,
}

/// Output from a hook that is still running.
#[derive(TS)]
pub struct SDKHookProgressMessage {
    r#type: System,
    #[ts(type = "'hook_progress'")]
    subtype: String,
    hook_id: String,
    hook_name: String,
    hook_event: String,
    stdout: String,
    stderr: String,
    output: String,
    #[ts(flatten)]
    ids: MessageIds,
}

/// A hook has finished.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKHookResponseMessage {
    r#type: System,
    #[ts(type = "'hook_response'")]
    subtype: String,
    hook_id: String,
    hook_name: String,
    hook_event: String,
    output: String,
    stdout: String,
    stderr: String,
    exit_code: Option<i32>,
    #[ts(type = "'success' | 'error' | 'cancelled'")]
    outcome: String,
    #[ts(flatten)]
    ids: MessageIds,
}

/// A slow control request is being worked on.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKControlRequestProgressMessage {
    r#type: System,
    #[ts(type = "'control_request_progress'")]
    subtype: String,
    request_id: String,
    #[ts(type = "'started' | 'api_retry'")]
    status: String,
    attempt: Option<u64>,
    max_retries: Option<u64>,
    retry_delay_ms: Option<f64>,
    error_status: Option<Nullable<u64>>,
    #[ts(flatten)]
    ids: MessageIds,
}
