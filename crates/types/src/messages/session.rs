//! Messages about the session's setup and state.

use ts_rs::TS;

use super::{MessageIds, System};
use crate::exports;
use crate::markers::{Nullable, Uuid};
use crate::options::EffortLevel;
use crate::permission_mode::PermissionMode;
use crate::session_info::{ApiKeySource, FastModeDisabledReason, FastModeState, SlashCommand};

exports![
    SDKSystemMessage,
    SDKStatusMessage,
    SDKStatus,
    SDKSessionStateChangedMessage,
    SDKCompactBoundaryMessage,
    SDKConversationResetMessage,
    SDKCommandsChangedMessage,
    SDKAuthStatusMessage,
    SDKPluginInstallMessage,
    SDKActiveGoalMessage,
    SDKWorkerShuttingDownMessage
];

/// The session's id and setup, sent as each turn begins.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKSystemMessage {
    r#type: System,
    #[ts(type = "'init'")]
    subtype: String,
    agents: Option<Vec<String>>,
    #[ts(rename = "apiKeySource")]
    api_key_source: ApiKeySource,
    betas: Option<Vec<String>>,
    claude_code_version: String,
    cwd: String,
    /// The names of the tools that the model can call.
    tools: Vec<String>,
    mcp_servers: Vec<McpServerSummary>,
    model: String,
    #[ts(rename = "permissionMode")]
    permission_mode: PermissionMode,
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
    effort: Option<Nullable<EffortLevel>>,
    #[ts(optional, type = "'focus' | 'default'")]
    view_mode: Option<String>,
    /// Optional parts of the protocol that this CLI has. Test these rather than its version.
    capabilities: Option<Vec<String>>,
    #[ts(flatten)]
    ids: MessageIds,
}

#[derive(TS)]
#[ts(optional_fields)]
struct McpServerSummary {
    name: String,
    status: String,
    source: Option<String>,
}

#[derive(TS)]
#[ts(optional_fields)]
struct PluginSummary {
    name: String,
    path: String,
    version: Option<String>,
}

#[derive(TS)]
#[ts(optional_fields)]
struct PluginLoadError {
    plugin: String,
    r#type: String,
    message: String,
    path: Option<String>,
    /// The managed setting that kept the plugin out.
    managed_lock: Option<ManagedPluginLock>,
}

#[derive(TS)]
#[ts(optional_fields)]
struct ManagedPluginLock {
    plugin_enabled: bool,
    name: String,
    marketplace: Option<String>,
}

/// The session's activity or permission mode has changed.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKStatusMessage {
    r#type: System,
    #[ts(type = "'status'")]
    subtype: String,
    status: SDKStatus,
    #[ts(rename = "permissionMode")]
    permission_mode: Option<PermissionMode>,
    #[ts(optional, type = "'success' | 'failed'")]
    compact_result: Option<String>,
    compact_error: Option<String>,
    #[ts(flatten)]
    ids: MessageIds,
}

/// What the session is busy with, if anything.
#[derive(TS)]
#[ts(type = "'compacting' | 'requesting' | null")]
pub struct SDKStatus;

/// The session has started working, gone idle, or begun to wait for an answer from you.
#[derive(TS)]
pub struct SDKSessionStateChangedMessage {
    r#type: System,
    #[ts(type = "'session_state_changed'")]
    subtype: String,
    #[ts(type = "'idle' | 'running' | 'requires_action'")]
    state: String,
    #[ts(flatten)]
    ids: MessageIds,
}

/// The conversation up to here was replaced by a summary.
#[derive(TS)]
pub struct SDKCompactBoundaryMessage {
    r#type: System,
    #[ts(type = "'compact_boundary'")]
    subtype: String,
    compact_metadata: CompactMetadata,
    #[ts(flatten)]
    ids: MessageIds,
}

#[derive(TS)]
#[ts(optional_fields)]
struct CompactMetadata {
    #[ts(type = "'manual' | 'auto'")]
    trigger: String,
    /// The conversation's size before.
    pre_tokens: u64,
    /// Its size after.
    post_tokens: Option<u64>,
    duration_ms: Option<f64>,
    preserved_segment: Option<PreservedSegment>,
    /// The messages that were kept whole, and the one they now follow.
    preserved_messages: Option<PreservedMessages>,
}

#[derive(TS)]
struct PreservedSegment {
    head_uuid: Uuid,
    anchor_uuid: Uuid,
    tail_uuid: Uuid,
}

#[derive(TS)]
struct PreservedMessages {
    anchor_uuid: Uuid,
    uuids: Vec<Uuid>,
}

/// The conversation was discarded, as by `/clear`, and a new one begins.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKConversationResetMessage {
    #[ts(type = "'conversation_reset'")]
    r#type: String,
    new_conversation_id: Uuid,
    #[ts(optional, type = "'clear' | 'plan_mode_exit' | 'fresh_session' | 'onboarding'")]
    trigger: Option<String>,
    user_message_uuid: Option<String>,
    timestamp: Option<String>,
    #[ts(flatten)]
    ids: MessageIds,
}

/// The slash commands have changed.
#[derive(TS)]
pub struct SDKCommandsChangedMessage {
    r#type: System,
    #[ts(type = "'commands_changed'")]
    subtype: String,
    /// The whole new list.
    commands: Vec<SlashCommand>,
    #[ts(flatten)]
    ids: MessageIds,
}

/// Progress in signing in.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKAuthStatusMessage {
    #[ts(type = "'auth_status'")]
    r#type: String,
    #[ts(rename = "isAuthenticating")]
    is_authenticating: bool,
    output: Vec<String>,
    error: Option<String>,
    #[ts(flatten)]
    ids: MessageIds,
}

/// Progress in installing plugins.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKPluginInstallMessage {
    r#type: System,
    #[ts(type = "'plugin_install'")]
    subtype: String,
    #[ts(type = "'started' | 'installed' | 'failed' | 'completed'")]
    status: String,
    name: Option<String>,
    error: Option<String>,
    #[ts(flatten)]
    ids: MessageIds,
}

/// Progress towards the goal set with `/goal`.
#[derive(TS)]
pub struct SDKActiveGoalMessage {
    #[ts(type = "'active_goal'")]
    r#type: String,
    /// `null` once there is no goal.
    value: Nullable<ActiveGoal>,
    #[ts(flatten)]
    ids: MessageIds,
}

#[derive(TS)]
#[ts(optional_fields)]
struct ActiveGoal {
    condition: String,
    iterations: u64,
    set_at: u64,
    tokens_at_start: u64,
    last_reason: Option<String>,
}

/// The process behind a remote session is about to stop.
#[derive(TS)]
pub struct SDKWorkerShuttingDownMessage {
    r#type: System,
    #[ts(type = "'worker_shutting_down'")]
    subtype: String,
    reason: String,
    #[ts(flatten)]
    ids: MessageIds,
}
