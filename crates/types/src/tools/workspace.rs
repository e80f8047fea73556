//! Tools that change how or where the session works.

use crate::wire::*;

/// `EnterPlanMode`: switches to the `plan` permission mode.
#[wire(export)]
pub struct EnterPlanModeInput(pub Empty);

#[wire(export)]
pub struct EnterPlanModeOutput {
    message: String,
}

/// `ExitPlanMode`: asks for the plan's approval. The CLI adds the text of the plan file as `plan`.
#[wire(export, camelCase)]
pub struct ExitPlanModeInput {
    /// No longer used.
    allowed_prompts: Option<Vec<AllowedPrompt>>,
    extra: AnyKeys,
}

#[wire]
pub struct AllowedPrompt {
    #[ts(type = "'Bash'")]
    tool: String,
    prompt: String,
}

#[wire(export, camelCase)]
pub struct ExitPlanModeOutput {
    plan: Nullable<String>,
    /// A subagent made the call.
    is_agent: bool,
    /// That subagent must repeat the plan in its report.
    reports_to_caller: Option<bool>,
    /// Where the plan is saved.
    file_path: Option<String>,
    /// Whether the Agent tool is at hand.
    has_task_tool: Option<bool>,
    /// The user altered the plan before approving it.
    plan_was_edited: Option<bool>,
    /// A teammate has sent the plan to its leader.
    awaiting_leader_approval: Option<bool>,
    request_id: Option<String>,
}

/// `EnterWorktree`: moves the session into a git worktree.
#[wire(export)]
pub struct EnterWorktreeInput {
    /// For a new worktree.
    name: Option<String>,
    /// Of an existing one.
    path: Option<String>,
}

#[wire(export, camelCase)]
pub struct EnterWorktreeOutput {
    worktree_path: String,
    worktree_branch: Option<String>,
    message: String,
}

/// `ExitWorktree`: moves the session back.
#[wire(export)]
pub struct ExitWorktreeInput {
    #[one_of("keep", "remove")]
    action: WorktreeFate,
    /// Remove it even if work would be lost.
    discard_changes: Option<bool>,
}

#[wire(export, camelCase)]
pub struct ExitWorktreeOutput {
    action: WorktreeFate,
    original_cwd: String,
    worktree_path: String,
    worktree_branch: Option<String>,
    tmux_session_name: Option<String>,
    discarded_files: Option<u32>,
    discarded_commits: Option<u32>,
    message: String,
}
