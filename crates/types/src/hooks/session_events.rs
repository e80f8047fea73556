//! The inputs of hooks on the session and its surroundings.

use ts_rs::TS;

use super::input::BaseHookInput;
use crate::exit_reason::ExitReason;
use crate::exports;
use crate::markers::{Extends, Nullable};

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
#[derive(TS)]
pub struct SetupHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'Setup'")]
    hook_event_name: String,
    #[ts(type = "'init' | 'maintenance'")]
    trigger: String,
}

/// A session is starting, or starting over.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SessionStartHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'SessionStart'")]
    hook_event_name: String,
    #[ts(type = "'startup' | 'resume' | 'clear' | 'compact' | 'fork'")]
    source: String,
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
#[derive(TS)]
pub struct SessionEndHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'SessionEnd'")]
    hook_event_name: String,
    reason: ExitReason,
}

/// The conversation is about to be summarized.
#[derive(TS)]
pub struct PreCompactHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'PreCompact'")]
    hook_event_name: String,
    #[ts(type = "'manual' | 'auto'")]
    trigger: String,
    /// The text after `/compact`, if any.
    custom_instructions: Nullable<String>,
}

/// The conversation has been replaced by a summary.
#[derive(TS)]
pub struct PostCompactHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'PostCompact'")]
    hook_event_name: String,
    #[ts(type = "'manual' | 'auto'")]
    trigger: String,
    compact_summary: String,
}

/// The model is about to change. The hook can refuse.
#[derive(TS)]
pub struct PreModelSwitchHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'PreModelSwitch'")]
    hook_event_name: String,
    from_model: String,
    to_model: String,
    /// The name as it was given, or `null` for the default.
    requested_model: Nullable<String>,
    #[ts(type = "'command' | 'picker' | 'sdk'")]
    source: String,
    /// The size of the conversation that the next request will send.
    context_tokens: u64,
    /// The switch probably throws away a live prompt cache.
    prompt_cache_warm: bool,
    #[ts(type = "'5m' | '1h'")]
    cache_ttl: String,
    /// Roughly what it costs to cache the conversation again.
    estimated_cache_write_usd: f64,
    #[ts(type = "'configured' | 'catalog' | 'default'")]
    pricing: String,
}

/// The model has changed.
#[derive(TS)]
pub struct PostModelSwitchHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'PostModelSwitch'")]
    hook_event_name: String,
    from_model: String,
    to_model: String,
    /// The name as it was given, or `null` for the default.
    requested_model: Nullable<String>,
    #[ts(type = "'command' | 'picker' | 'sdk' | 'auto' | 'resume'")]
    source: String,
    /// The size of the conversation that the next request will send.
    context_tokens: u64,
    /// The switch probably throws away a live prompt cache.
    prompt_cache_warm: bool,
    #[ts(type = "'5m' | '1h'")]
    cache_ttl: String,
    /// Roughly what it costs to cache the conversation again.
    estimated_cache_write_usd: f64,
    #[ts(type = "'configured' | 'catalog' | 'default'")]
    pricing: String,
}

/// A settings file or skill changed during the session.
#[derive(TS)]
#[ts(optional_fields)]
pub struct ConfigChangeHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'ConfigChange'")]
    hook_event_name: String,
    source: ConfigChangeSource,
    file_path: Option<String>,
}

#[derive(TS)]
#[ts(rename_all = "snake_case")]
enum ConfigChangeSource {
    UserSettings,
    ProjectSettings,
    LocalSettings,
    PolicySettings,
    Skills,
}

/// A CLAUDE.md or rules file was added to the context.
#[derive(TS)]
#[ts(optional_fields)]
pub struct InstructionsLoadedHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'InstructionsLoaded'")]
    hook_event_name: String,
    file_path: String,
    #[ts(type = "'User' | 'Project' | 'Local' | 'Managed'")]
    memory_type: String,
    load_reason: InstructionsLoadReason,
    globs: Option<Vec<String>>,
    /// The file whose use caused the load.
    trigger_file_path: Option<String>,
    /// The instructions file that included this one.
    parent_file_path: Option<String>,
}

#[derive(TS)]
#[ts(rename_all = "snake_case")]
enum InstructionsLoadReason {
    SessionStart,
    NestedTraversal,
    PathGlobMatch,
    Include,
    Compact,
}

/// A worktree is needed. The hook creates it, and answers with its path.
#[derive(TS)]
pub struct WorktreeCreateHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'WorktreeCreate'")]
    hook_event_name: String,
    name: String,
}

/// A worktree is no longer needed.
#[derive(TS)]
pub struct WorktreeRemoveHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'WorktreeRemove'")]
    hook_event_name: String,
    worktree_path: String,
}

/// The working directory has changed.
#[derive(TS)]
pub struct CwdChangedHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'CwdChanged'")]
    hook_event_name: String,
    old_cwd: String,
    new_cwd: String,
}

/// A watched file has changed.
#[derive(TS)]
pub struct FileChangedHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'FileChanged'")]
    hook_event_name: String,
    file_path: String,
    #[ts(type = "'change' | 'add' | 'unlink'")]
    event: String,
}

/// The session was given another directory to work in.
#[derive(TS)]
pub struct DirectoryAddedHookInput {
    #[ts(flatten)]
    base: Extends<BaseHookInput>,
    #[ts(type = "'DirectoryAdded'")]
    hook_event_name: String,
    directory: String,
    #[ts(type = "'slash_command' | 'register_repo_root'")]
    source: String,
}
