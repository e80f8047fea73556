//! Tools that hand work to other agents.

use crate::capabilities::Effort;
use crate::wire::*;

/// `Agent`: has a subagent do a task.
#[wire(export)]
pub struct AgentInput {
    /// The task in a few words.
    description: String,
    /// The task in full. The subagent sees nothing else of the conversation.
    prompt: String,
    /// Which agent definition to use.
    subagent_type: Option<String>,
    /// Takes the place of the definition's model.
    #[one_of("sonnet", "opus", "haiku", "fable")]
    model: Option<AgentModel>,
    effort: Option<Effort>,
    /// Only `false` makes the call wait for the subagent.
    run_in_background: Option<bool>,
    /// A name to send it messages by.
    name: Option<String>,
    /// No longer used.
    team_name: Option<String>,
    /// No longer used.
    #[one_of("acceptEdits", "auto", "bypassPermissions", "default", "dontAsk", "plan")]
    mode: Option<AgentMode>,
    /// Work in a git worktree of its own, or in the cloud.
    #[one_of("worktree", "remote")]
    isolation: Option<AgentIsolation>,
}

/// The subagent's report, or word that it has been started. `status` tells which.
#[wire(export)]
#[serde(tag = "status", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub enum AgentOutput {
    Completed {
        agent_id: String,
        agent_type: Option<String>,
        /// The report.
        content: Vec<AgentText>,
        /// The model that it began with.
        resolved_model: Option<String>,
        models_used: Option<Vec<String>>,
        total_tool_use_count: u32,
        total_duration_ms: u32,
        /// Of its last request, not of the whole run.
        total_tokens: u32,
        usage: Box<AgentUsage>,
        tools_used: Option<Vec<String>>,
        tool_stats: Option<AgentToolStats>,
        prompt: String,
        /// Set if its worktree was kept.
        worktree_path: Option<String>,
        worktree_branch: Option<String>,
    },
    AsyncLaunched {
        is_async: Option<True>,
        agent_id: String,
        description: String,
        resolved_model: Option<String>,
        models_used: Option<Vec<String>>,
        prompt: String,
        /// Where its progress is written.
        output_file: String,
        /// Whether the caller has a tool to read that file with.
        can_read_output_file: Option<bool>,
    },
    RemoteLaunched {
        task_id: String,
        session_url: String,
        description: String,
        prompt: String,
        output_file: String,
    },
}

#[wire(type = "text")]
pub struct AgentText {
    text: String,
    citations: Option<Nullable<Vec<Value>>>,
}

#[wire]
pub struct AgentUsage {
    input_tokens: u32,
    output_tokens: u32,
    cache_creation_input_tokens: Nullable<u32>,
    cache_read_input_tokens: Nullable<u32>,
    server_tool_use: Nullable<ServerToolUse>,
    service_tier: Nullable<String>,
    cache_creation: Nullable<CacheCreation>,
    inference_geo: Option<Nullable<String>>,
    speed: Option<Nullable<String>>,
    iterations: Option<Value>,
    output_tokens_details: Option<Nullable<OutputTokenDetails>>,
    fallback_credit: Option<Value>,
}

#[wire]
pub struct ServerToolUse {
    web_search_requests: u32,
    web_fetch_requests: u32,
}

#[wire]
pub struct CacheCreation {
    ephemeral_1h_input_tokens: u32,
    ephemeral_5m_input_tokens: u32,
}

#[wire]
pub struct OutputTokenDetails {
    thinking_tokens: Option<Nullable<u32>>,
}

#[wire(camelCase)]
pub struct AgentToolStats {
    read_count: u32,
    search_count: u32,
    bash_count: u32,
    edit_file_count: u32,
    lines_added: u32,
    lines_removed: u32,
    other_tool_count: u32,
    frame_count: Option<u32>,
}

/// `Workflow`: runs a script that directs many agents.
#[wire(export, camelCase)]
pub struct WorkflowInput {
    /// The script's source.
    script: Option<String>,
    /// A saved workflow to run instead.
    name: Option<String>,
    /// A file to run instead.
    script_path: Option<String>,
    /// The script's global `args`.
    args: Option<JsonObject>,
    /// An earlier run whose finished steps are reused.
    resume_from_run_id: Option<String>,
    /// Ignored: the script's `meta` has it.
    description: Option<String>,
    /// Ignored: the script's `meta` has it.
    title: Option<String>,
}

#[wire(export, camelCase)]
pub struct WorkflowOutput {
    #[one_of("async_launched", "remote_launched")]
    status: WorkflowLaunch,
    task_id: String,
    #[one_of("local_workflow", "remote_agent")]
    task_type: Option<WorkflowTaskType>,
    workflow_name: Option<String>,
    /// For `resumeFromRunId`.
    run_id: Option<String>,
    summary: Option<String>,
    /// Where its agents' transcripts go.
    transcript_dir: Option<String>,
    /// Where the script was saved.
    script_path: Option<String>,
    session_url: Option<String>,
    warning: Option<String>,
    /// Why the script did not parse.
    error: Option<String>,
}
