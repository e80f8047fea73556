//! Messages about tools, hooks and background tasks at work.

use crate::mcp_status::SDKMcpResourceLink;
use crate::wire::*;

/// A subagent, shell command or other task has started.
#[message(type = "system", subtype = "task_started")]
pub struct SDKTaskStartedMessage {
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
}

/// How a running task is getting on.
#[message(type = "system", subtype = "task_progress")]
pub struct SDKTaskProgressMessage {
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
}

#[wire]
pub struct TaskUsage {
    total_tokens: u64,
    tool_uses: u64,
    duration_ms: f64,
}

/// A task's state has changed.
#[message(type = "system", subtype = "task_updated")]
pub struct SDKTaskUpdatedMessage {
    task_id: String,
    /// Tells apart the runs of a task that is resumed.
    run_id: Option<String>,
    /// Only the fields that changed.
    patch: TaskPatch,
}

#[wire]
pub struct TaskPatch {
    #[one_of("pending", "running", "completed", "failed", "killed", "paused")]
    status: Option<TaskState>,
    description: Option<String>,
    end_time: Option<u64>,
    total_paused_ms: Option<f64>,
    error: Option<String>,
    is_backgrounded: Option<bool>,
}

/// A task has ended.
#[message(type = "system", subtype = "task_notification")]
pub struct SDKTaskNotificationMessage {
    task_id: String,
    /// Tells apart the runs of a task that is resumed.
    run_id: Option<String>,
    tool_use_id: Option<String>,
    #[one_of("completed", "failed", "stopped")]
    status: TaskOutcome,
    /// Set if it was closed because the process that ran it is gone.
    #[one_of("worker_restart", "unfinished_at_resume")]
    reason: Option<TaskCloseReason>,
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
}

/// The set of background tasks has changed.
#[message(type = "system", subtype = "background_tasks_changed")]
pub struct SDKBackgroundTasksChangedMessage {
    /// All that are running now.
    tasks: Vec<LiveTask>,
}

#[wire]
pub struct LiveTask {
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
#[message(type = "tool_progress")]
pub struct SDKToolProgressMessage {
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
}

#[wire]
pub struct SubagentRetry {
    agent_id: String,
    attempt: u64,
    max_retries: u64,
    retry_delay_ms: f64,
    error_status: Nullable<u64>,
    error_category: String,
}

/// A short account of the latest tool calls.
#[message(type = "tool_use_summary")]
pub struct SDKToolUseSummaryMessage {
    summary: String,
    preceding_tool_use_ids: Vec<String>,
}

/// A hook has started. For most events, this needs `includeHookEvents`.
#[message(type = "system", subtype = "hook_started")]
pub struct SDKHookStartedMessage {
    hook_id: String,
    hook_name: String,
    hook_event: String,
}

/// Output from a hook that is still running.
#[message(type = "system", subtype = "hook_progress")]
pub struct SDKHookProgressMessage {
    hook_id: String,
    hook_name: String,
    hook_event: String,
    stdout: String,
    stderr: String,
    output: String,
}

/// A hook has finished.
#[message(type = "system", subtype = "hook_response")]
pub struct SDKHookResponseMessage {
    hook_id: String,
    hook_name: String,
    hook_event: String,
    output: String,
    stdout: String,
    stderr: String,
    exit_code: Option<i32>,
    #[one_of("success", "error", "cancelled")]
    outcome: HookOutcome,
}

/// A slow control request is being worked on.
#[message(type = "system", subtype = "control_request_progress")]
pub struct SDKControlRequestProgressMessage {
    request_id: String,
    #[one_of("started", "api_retry")]
    status: RequestProgress,
    attempt: Option<u64>,
    max_retries: Option<u64>,
    retry_delay_ms: Option<f64>,
    error_status: Option<Nullable<u64>>,
}
