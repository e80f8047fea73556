//! The inputs of hooks on the session and its surroundings.

use super::*;
use crate::exit_reason::ExitReason;
use crate::messages::CompactTrigger;
use crate::wire::*;

/// The CLI was asked to prepare or maintain a repository.
#[hook_input("Setup")]
pub struct SetupHookInput {
    #[one_of("init", "maintenance")]
    trigger: SetupTrigger,
}

/// A session is starting, or starting over.
#[hook_input("SessionStart")]
pub struct SessionStartHookInput {
    #[one_of("startup", "resume", "clear", "compact", "fork")]
    source: SessionStartSource,
    agent_type: Option<String>,
    model: Option<String>,
    session_title: Option<String>,
    /// How long a resumed or forked session lay idle.
    seconds_since_last_response: Option<f64>,
    /// The size of the conversation that the next request will send.
    context_tokens: Option<u64>,
    prompt_cache_likely_expired: Option<bool>,
    /// Roughly what it costs to cache the conversation again.
    estimated_cache_write_usd: Option<f64>,
}

/// A session is ending.
#[hook_input("SessionEnd")]
pub struct SessionEndHookInput {
    reason: Open<ExitReason>,
}

/// The conversation is about to be summarized.
#[hook_input("PreCompact")]
pub struct PreCompactHookInput {
    trigger: CompactTrigger,
    /// The text after `/compact`, if any.
    custom_instructions: Nullable<String>,
}

/// The conversation has been replaced by a summary.
#[hook_input("PostCompact")]
pub struct PostCompactHookInput {
    trigger: CompactTrigger,
    compact_summary: String,
}

/// The model is about to change. The hook can refuse.
#[hook_input("PreModelSwitch")]
pub struct PreModelSwitchHookInput {
    #[one_of("command", "picker", "sdk")]
    source: ModelSwitchRequester,
    switch: Flat<ModelSwitch>,
}

/// The model has changed.
#[hook_input("PostModelSwitch")]
pub struct PostModelSwitchHookInput {
    #[one_of("command", "picker", "sdk", "auto", "resume")]
    source: ModelSwitchSource,
    switch: Flat<ModelSwitch>,
}

/// A change of model, and what it costs.
#[wire(flattened)]
pub struct ModelSwitch {
    from_model: String,
    to_model: String,
    /// The name as it was given, or `null` for the default.
    requested_model: Nullable<String>,
    /// The size of the conversation that the next request will send.
    context_tokens: u64,
    /// The switch probably throws away a live prompt cache.
    prompt_cache_warm: bool,
    #[ts(type = "'5m' | '1h'")]
    cache_ttl: String,
    /// Roughly what it costs to cache the conversation again.
    estimated_cache_write_usd: f64,
    #[one_of("configured", "catalog", "default")]
    pricing: PricingSource,
}

/// A settings file or skill changed during the session.
#[hook_input("ConfigChange")]
pub struct ConfigChangeHookInput {
    #[one_of("user_settings", "project_settings", "local_settings", "policy_settings", "skills")]
    source: ConfigChangeSource,
    file_path: Option<String>,
}

/// A CLAUDE.md or rules file was added to the context.
#[hook_input("InstructionsLoaded")]
pub struct InstructionsLoadedHookInput {
    file_path: String,
    #[one_of("User", "Project", "Local", "Managed")]
    memory_type: MemoryType,
    #[one_of("session_start", "nested_traversal", "path_glob_match", "include", "compact")]
    load_reason: InstructionsLoadReason,
    globs: Option<Vec<String>>,
    /// The file whose use caused the load.
    trigger_file_path: Option<String>,
    /// The instructions file that included this one.
    parent_file_path: Option<String>,
}

/// A worktree is needed. The hook creates it, and answers with its path.
#[hook_input("WorktreeCreate")]
pub struct WorktreeCreateHookInput {
    name: String,
}

/// A worktree is no longer needed.
#[hook_input("WorktreeRemove")]
pub struct WorktreeRemoveHookInput {
    worktree_path: String,
}

/// The working directory has changed.
#[hook_input("CwdChanged")]
pub struct CwdChangedHookInput {
    old_cwd: String,
    new_cwd: String,
}

/// A watched file has changed.
#[hook_input("FileChanged")]
pub struct FileChangedHookInput {
    file_path: String,
    #[one_of("change", "add", "unlink")]
    event: FileEvent,
}

/// The session was given another directory to work in.
#[hook_input("DirectoryAdded")]
pub struct DirectoryAddedHookInput {
    directory: String,
    #[one_of("slash_command", "register_repo_root")]
    source: DirectorySource,
}
