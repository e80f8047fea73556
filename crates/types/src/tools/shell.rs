//! Tools that run commands.

use crate::wire::*;

/// `Bash`: runs a shell command.
#[wire(export)]
pub struct BashInput {
    command: String,
    /// In milliseconds. At most 600000 in the foreground.
    timeout: Option<f64>,
    /// What the command does, in the model's own words.
    description: Option<String>,
    /// Return at once, and report later.
    run_in_background: Option<bool>,
    /// The model asks to run this outside the sandbox.
    #[serde(rename = "dangerouslyDisableSandbox")]
    dangerously_disable_sandbox: Option<bool>,
    /// Hosts that the command needs beyond those the sandbox allows.
    allowed_domains: Option<Vec<String>>,
}

#[wire(export, camelCase)]
pub struct BashOutput {
    /// All that the command printed, on either stream.
    stdout: String,
    /// The tool's own remarks.
    stderr: String,
    interrupted: bool,
    /// `stdout` holds an image.
    is_image: Option<bool>,
    /// Set if the command is still running.
    background_task_id: Option<String>,
    backgrounded_by_user: Option<bool>,
    /// The timeout that sent the command to the background.
    timed_out_after_ms: Option<u32>,
    background_cwd_hint: Option<String>,
    /// The command is stopped when its caller gives its last answer.
    background_ends_with_final_response: Option<True>,
    /// The subagent that ran the command resumes when it ends.
    background_wakes_owner: Option<True>,
    dangerously_disable_sandbox: Option<bool>,
    /// The meaning of an exit code that is no failure, such as grep's 1.
    return_code_interpretation: Option<String>,
    no_output_expected: Option<bool>,
    structured_content: Option<Vec<Value>>,
    raw_output_path: Option<String>,
    /// Where the whole output is, if it was too long.
    persisted_output_path: Option<String>,
    /// In bytes.
    persisted_output_size: Option<u32>,
    stale_read_file_state_hint: Option<String>,
    gh_rate_limit_hint: Option<String>,
    /// What the command did with git or gh.
    git_operation: Option<GitOperation>,
}

#[wire]
pub struct GitOperation {
    commit: Option<GitCommit>,
    push: Option<GitPush>,
    branch: Option<GitBranchChange>,
    pr: Option<PullRequestChange>,
}

#[wire]
pub struct GitCommit {
    sha: String,
    #[one_of("committed", "amended", "cherry-picked")]
    kind: CommitKind,
    branch: Option<String>,
}

#[wire]
pub struct GitPush {
    branch: String,
}

#[wire]
pub struct GitBranchChange {
    r#ref: String,
    #[one_of("merged", "rebased")]
    action: BranchAction,
}

#[wire]
pub struct PullRequestChange {
    number: u32,
    url: Option<String>,
    action: PullRequestAction,
    /// `false` if it was in that state already.
    changed: Option<bool>,
}

#[wire]
#[serde(rename_all = "kebab-case")]
pub enum PullRequestAction {
    Created,
    Edited,
    Merged,
    Commented,
    Closed,
    Reopened,
    Ready,
    Draft,
    AutoMergeEnabled,
    AutoMergeDisabled,
}

/// `Monitor`: tells the model of each line that a command prints, or of each message on a WebSocket.
#[wire(export)]
pub struct MonitorInput {
    /// What is being watched.
    description: String,
    /// When to stop. The CLI caps it at 30 minutes.
    timeout_ms: f64,
    /// A shell command. The watch ends when it exits.
    command: Option<String>,
    /// Hosts that the command needs beyond those the sandbox allows.
    allowed_domains: Option<Vec<String>>,
    /// A WebSocket to watch instead.
    ws: Option<MonitoredSocket>,
}

#[wire]
pub struct MonitoredSocket {
    url: String,
    protocols: Option<Vec<String>>,
}

#[wire(export, camelCase)]
pub struct MonitorOutput {
    task_id: String,
    /// The deadline that applies.
    timeout_ms: u32,
    /// There is no deadline.
    persistent: Option<bool>,
    kept_in_sandbox_by_check: Option<bool>,
    /// The watch is stopped when its caller gives its last answer.
    ends_with_final_response: Option<True>,
}

/// `TaskStop`: stops a command or an agent that runs in the background.
#[wire(export)]
pub struct TaskStopInput {
    /// The task's id, or an agent's name.
    task_id: Option<String>,
    /// The old name of `task_id`.
    shell_id: Option<String>,
}

#[wire(export)]
pub struct TaskStopOutput {
    message: String,
    task_id: String,
    task_type: String,
    /// The task's command or description.
    command: Option<String>,
}
