//! Tools that run commands.

use ts_rs::TS;

use crate::markers::{True, Unknown};

/// `Bash`: runs a shell command.
#[derive(TS)]
#[ts(optional_fields)]
pub struct BashInput {
    command: String,
    /// In milliseconds. At most 600000 in the foreground.
    timeout: Option<f64>,
    /// What the command does, in the model's own words.
    description: Option<String>,
    /// Return at once, and report later.
    run_in_background: Option<bool>,
    /// The model asks to run this outside the sandbox.
    #[ts(rename = "dangerouslyDisableSandbox")]
    dangerously_disable_sandbox: Option<bool>,
    /// Hosts that the command needs beyond those the sandbox allows.
    allowed_domains: Option<Vec<String>>,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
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
    structured_content: Option<Vec<Unknown>>,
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

#[derive(TS)]
#[ts(optional_fields)]
struct GitOperation {
    commit: Option<GitCommit>,
    push: Option<GitPush>,
    branch: Option<GitBranchChange>,
    pr: Option<PullRequestChange>,
}

#[derive(TS)]
#[ts(optional_fields)]
struct GitCommit {
    sha: String,
    #[ts(type = "'committed' | 'amended' | 'cherry-picked'")]
    kind: String,
    branch: Option<String>,
}

#[derive(TS)]
struct GitPush {
    branch: String,
}

#[derive(TS)]
struct GitBranchChange {
    r#ref: String,
    #[ts(type = "'merged' | 'rebased'")]
    action: String,
}

#[derive(TS)]
#[ts(optional_fields)]
struct PullRequestChange {
    number: u32,
    url: Option<String>,
    action: PullRequestAction,
    /// `false` if it was in that state already.
    changed: Option<bool>,
}

#[derive(TS)]
#[ts(rename_all = "kebab-case")]
enum PullRequestAction {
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
#[derive(TS)]
#[ts(optional_fields)]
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

#[derive(TS)]
#[ts(optional_fields)]
struct MonitoredSocket {
    url: String,
    protocols: Option<Vec<String>>,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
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
#[derive(TS)]
#[ts(optional_fields)]
pub struct TaskStopInput {
    /// The task's id, or an agent's name.
    task_id: Option<String>,
    /// The old name of `task_id`.
    shell_id: Option<String>,
}

#[derive(TS)]
#[ts(optional_fields)]
pub struct TaskStopOutput {
    message: String,
    task_id: String,
    task_type: String,
    /// The task's command or description.
    command: Option<String>,
}
