//! Messages about the session's setup and state.

use crate::capabilities::{ApiKeySource, Effort, FastModeDisabledReason, FastModeState, SlashCommand};
use crate::permission_mode::PermissionMode;
use crate::wire::*;

/// The session's id and setup, sent as each turn begins.
#[message(type = "system", subtype = "init")]
pub struct SDKSystemMessage {
    agents: Option<Vec<String>>,
    #[serde(rename = "apiKeySource")]
    api_key_source: ApiKeySource,
    betas: Option<Vec<String>>,
    claude_code_version: String,
    cwd: String,
    /// The names of the tools that the model can call.
    tools: Vec<String>,
    mcp_servers: Vec<McpServerSummary>,
    model: String,
    #[serde(rename = "permissionMode")]
    permission_mode: Open<PermissionMode>,
    slash_commands: Vec<String>,
    /// Those of `slash_commands` that only make sense in a terminal.
    terminal_slash_commands: Option<Vec<String>>,
    output_style: String,
    skills: Vec<String>,
    plugins: Vec<PluginSummary>,
    /// What went wrong while loading plugins.
    plugin_errors: Option<Vec<PluginLoadError>>,
    fast_mode_state: Option<FastModeState>,
    fast_mode_disabled_reason: Option<FastModeDisabledReason>,
    #[ts(as = "Option<Option<crate::options::EffortLevel>>")]
    effort: Option<Nullable<Effort>>,
    #[one_of("focus", "default")]
    view_mode: Option<ViewMode>,
    /// Optional parts of the protocol that this CLI has. Test these rather than its version.
    capabilities: Option<Vec<String>>,
}

#[wire]
pub struct McpServerSummary {
    name: String,
    status: String,
    source: Option<String>,
}

#[wire]
pub struct PluginSummary {
    name: String,
    path: String,
    version: Option<String>,
}

#[wire]
pub struct PluginLoadError {
    plugin: String,
    r#type: String,
    message: String,
    path: Option<String>,
    /// The managed setting that kept the plugin out.
    managed_lock: Option<ManagedPluginLock>,
}

#[wire]
pub struct ManagedPluginLock {
    plugin_enabled: bool,
    name: String,
    marketplace: Option<String>,
}

/// The session's activity or permission mode has changed.
#[message(type = "system", subtype = "status")]
pub struct SDKStatusMessage {
    status: SDKStatus,
    #[serde(rename = "permissionMode")]
    permission_mode: Option<Open<PermissionMode>>,
    #[one_of("success", "failed")]
    compact_result: Option<CompactResult>,
    compact_error: Option<String>,
}

/// What the session is busy with, if anything.
#[wire(export)]
pub struct SDKStatus(#[one_of("compacting", "requesting")] pub Nullable<Activity>);

/// The session has started working, gone idle, or begun to wait for an answer from you.
#[message(type = "system", subtype = "session_state_changed")]
pub struct SDKSessionStateChangedMessage {
    #[one_of("idle", "running", "requires_action")]
    state: SessionState,
}

/// The conversation up to here was replaced by a summary.
#[message(type = "system", subtype = "compact_boundary")]
pub struct SDKCompactBoundaryMessage {
    compact_metadata: CompactMetadata,
}

#[wire]
pub struct CompactMetadata {
    #[one_of("manual", "auto")]
    trigger: CompactTrigger,
    /// The conversation's size before.
    pre_tokens: u64,
    /// Its size after.
    post_tokens: Option<u64>,
    duration_ms: Option<f64>,
    preserved_segment: Option<PreservedSegment>,
    /// The messages that were kept whole, and the one they now follow.
    preserved_messages: Option<PreservedMessages>,
}

#[wire]
pub struct PreservedSegment {
    head_uuid: Uuid,
    anchor_uuid: Uuid,
    tail_uuid: Uuid,
}

#[wire]
pub struct PreservedMessages {
    anchor_uuid: Uuid,
    uuids: Vec<Uuid>,
}

/// The conversation was discarded, as by `/clear`, and a new one begins.
#[message(type = "conversation_reset")]
pub struct SDKConversationResetMessage {
    new_conversation_id: Uuid,
    #[one_of("clear", "plan_mode_exit", "fresh_session", "onboarding")]
    trigger: Option<ResetTrigger>,
    user_message_uuid: Option<String>,
    timestamp: Option<String>,
}

/// The slash commands have changed.
#[message(type = "system", subtype = "commands_changed")]
pub struct SDKCommandsChangedMessage {
    /// The whole new list.
    commands: Vec<SlashCommand>,
}

/// Progress in signing in.
#[message(type = "auth_status")]
pub struct SDKAuthStatusMessage {
    #[serde(rename = "isAuthenticating")]
    is_authenticating: bool,
    output: Vec<String>,
    error: Option<String>,
}

/// Progress in installing plugins.
#[message(type = "system", subtype = "plugin_install")]
pub struct SDKPluginInstallMessage {
    #[one_of("started", "installed", "failed", "completed")]
    status: PluginInstallStatus,
    name: Option<String>,
    error: Option<String>,
}

/// Progress towards the goal set with `/goal`.
#[message(type = "active_goal")]
pub struct SDKActiveGoalMessage {
    /// `null` once there is no goal.
    value: Nullable<ActiveGoal>,
}

#[wire]
pub struct ActiveGoal {
    condition: String,
    iterations: u64,
    set_at: u64,
    tokens_at_start: u64,
    last_reason: Option<String>,
}

/// The process behind a remote session is about to stop.
#[message(type = "system", subtype = "worker_shutting_down")]
pub struct SDKWorkerShuttingDownMessage {
    reason: String,
}
