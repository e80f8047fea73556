//! The inputs of hooks on the session and its surroundings.

use super::*;
use crate::exit_reason::ExitReason;
use crate::messages::CompactTrigger;
use crate::wire::*;

exports![
    SetupHookInput,
    SessionStartHookInput,
    SessionEndHookInput,
    PreCompactHookInput,
    PostCompactHookInput,
    PreModelSwitchHookInput,
    PostModelSwitchHookInput,
    ConfigChangeHookInput,
    InstructionsLoadedHookInput,
    WorktreeCreateHookInput,
    WorktreeRemoveHookInput,
    CwdChangedHookInput,
    FileChangedHookInput,
    DirectoryAddedHookInput
];

/// The CLI was asked to prepare or maintain a repository.
#[wire(hook_event_name = "Setup")]
pub struct SetupHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    #[one_of("init", "maintenance")]
    trigger: SetupTrigger,
}

/// A session is starting, or starting over.
#[wire(hook_event_name = "SessionStart")]
pub struct SessionStartHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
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
#[wire(hook_event_name = "SessionEnd")]
pub struct SessionEndHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    reason: Open<ExitReason>,
}

/// The conversation is about to be summarized.
#[wire(hook_event_name = "PreCompact")]
pub struct PreCompactHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    trigger: CompactTrigger,
    /// The text after `/compact`, if any.
    custom_instructions: Nullable<String>,
}

/// The conversation has been replaced by a summary.
#[wire(hook_event_name = "PostCompact")]
pub struct PostCompactHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    trigger: CompactTrigger,
    compact_summary: String,
}

/// The model is about to change. The hook can refuse.
#[wire(hook_event_name = "PreModelSwitch")]
pub struct PreModelSwitchHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    from_model: String,
    to_model: String,
    /// The name as it was given, or `null` for the default.
    requested_model: Nullable<String>,
    #[one_of("command", "picker", "sdk")]
    source: ModelSwitchRequester,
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

/// The model has changed.
#[wire(hook_event_name = "PostModelSwitch")]
pub struct PostModelSwitchHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    from_model: String,
    to_model: String,
    /// The name as it was given, or `null` for the default.
    requested_model: Nullable<String>,
    #[one_of("command", "picker", "sdk", "auto", "resume")]
    source: ModelSwitchSource,
    /// The size of the conversation that the next request will send.
    context_tokens: u64,
    /// The switch probably throws away a live prompt cache.
    prompt_cache_warm: bool,
    #[ts(type = "'5m' | '1h'")]
    cache_ttl: String,
    /// Roughly what it costs to cache the conversation again.
    estimated_cache_write_usd: f64,
    pricing: PricingSource,
}

/// A settings file or skill changed during the session.
#[wire(hook_event_name = "ConfigChange")]
pub struct ConfigChangeHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    source: ConfigChangeSource,
    file_path: Option<String>,
}

#[wire]
#[serde(rename_all = "snake_case")]
pub enum ConfigChangeSource {
    UserSettings,
    ProjectSettings,
    LocalSettings,
    PolicySettings,
    Skills,
}

/// A CLAUDE.md or rules file was added to the context.
#[wire(hook_event_name = "InstructionsLoaded")]
pub struct InstructionsLoadedHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    file_path: String,
    #[one_of("User", "Project", "Local", "Managed")]
    memory_type: MemoryType,
    load_reason: InstructionsLoadReason,
    globs: Option<Vec<String>>,
    /// The file whose use caused the load.
    trigger_file_path: Option<String>,
    /// The instructions file that included this one.
    parent_file_path: Option<String>,
}

#[wire]
#[serde(rename_all = "snake_case")]
pub enum InstructionsLoadReason {
    SessionStart,
    NestedTraversal,
    PathGlobMatch,
    Include,
    Compact,
}

/// A worktree is needed. The hook creates it, and answers with its path.
#[wire(hook_event_name = "WorktreeCreate")]
pub struct WorktreeCreateHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    name: String,
}

/// A worktree is no longer needed.
#[wire(hook_event_name = "WorktreeRemove")]
pub struct WorktreeRemoveHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    worktree_path: String,
}

/// The working directory has changed.
#[wire(hook_event_name = "CwdChanged")]
pub struct CwdChangedHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    old_cwd: String,
    new_cwd: String,
}

/// A watched file has changed.
#[wire(hook_event_name = "FileChanged")]
pub struct FileChangedHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    file_path: String,
    #[one_of("change", "add", "unlink")]
    event: FileEvent,
}

/// The session was given another directory to work in.
#[wire(hook_event_name = "DirectoryAdded")]
pub struct DirectoryAddedHookInput {
    #[serde(flatten)]
    base: Extends<BaseHookInput>,
    directory: String,
    #[one_of("slash_command", "register_repo_root")]
    source: DirectorySource,
}
