//! What the CLI answers to control requests.

use crate::capabilities::{
    AccountInfo, AgentInfo, Effort, FastModeDisabledReason, FastModeState, ModelInfo, SlashCommand,
};
use crate::mcp_status::McpServerStatus;
use crate::permission_mode::PermissionMode;
use crate::permissions::SDKSettingsParseError;
use crate::wire::*;

/// What the CLI reports once it has started.
#[wire(export)]
pub struct SDKControlInitializeResponse {
    commands: Vec<SlashCommand>,
    agents: Vec<AgentInfo>,
    output_style: String,
    available_output_styles: Vec<String>,
    models: Vec<ModelInfo>,
    account: AccountInfo,
    /// A turn will begin without a prompt, to run a tool call that was deferred.
    resumes_deferred_tool: Option<True>,
    /// Whether the request's hooks were taken up. The other `_applied` fields are alike.
    hooks_applied: Option<bool>,
    /// Whether this CLI obeys a hook matcher's `onFailure`.
    hook_on_failure_supported: Option<bool>,
    plugins_applied: Option<bool>,
    settings_applied: Option<bool>,
    mcp_servers_applied: Option<bool>,
    #[one_of("parked", "already_connected", "protocol_version_mismatch", "malformed", "not_honoured")]
    sdk_mcp_manifests_parked: Option<Record<ManifestOutcome>>,
    claude_code_version: Option<String>,
    fast_mode_state: Option<FastModeState>,
    fast_mode_disabled_reason: Option<FastModeDisabledReason>,
}

/// What an interrupt did to the prompts that were waiting.
#[wire(export)]
pub struct SDKControlInterruptResponse {
    /// The `uuid` of each that will still run.
    still_queued: Vec<String>,
    /// The `uuid` of each that was dropped.
    cancelled: Option<Vec<String>>,
}

/// The outcome of `setPermissionMode()`.
#[wire(export)]
pub struct SDKControlSetPermissionModeResponse {
    /// The mode now in force. It is not always the one requested.
    mode: Option<Open<PermissionMode>>,
}

/// The settings that a session runs with, as the CLI read them.
#[wire(export)]
pub struct SDKControlGetSettingsResponse {
    /// All the sources, merged.
    #[ts(as = "crate::settings::Settings")]
    effective: JsonObject,
    /// Each source that sets anything. Later ones win.
    sources: Vec<LoadedSettings>,
    /// The files that were skipped whole. A single value that was dropped is not listed.
    errors: Option<Vec<SDKSettingsParseError>>,
    /// What the next request to the model will use.
    applied: Option<AppliedSettings>,
}

#[wire]
pub struct LoadedSettings {
    #[one_of("userSettings", "projectSettings", "localSettings", "flagSettings", "policySettings")]
    source: SettingsLayer,
    #[ts(as = "crate::settings::Settings")]
    settings: JsonObject,
}

#[wire]
pub struct AppliedSettings {
    model: String,
    /// `null` if none will be sent.
    #[ts(as = "Option<crate::options::EffortLevel>", optional = false)]
    effort: Nullable<Effort>,
}

/// What `readFile()` read.
#[wire(export, camelCase)]
pub struct SDKControlReadFileResponse {
    contents: String,
    abs_path: String,
    /// The file is longer than `maxBytes`.
    truncated: Option<bool>,
    /// Absent if `contents` is plain text.
    #[ts(optional, type = "'base64'")]
    encoding: Option<String>,
    /// The file is not valid UTF-8, so `contents` has replacement characters.
    lossy: Option<bool>,
}

/// What `rewindFiles()` did or, in a dry run, would do.
#[wire(export, camelCase)]
pub struct RewindFilesResult {
    can_rewind: bool,
    /// Why it cannot rewind.
    error: Option<String>,
    files_changed: Option<Vec<String>>,
    /// In lines.
    insertions: Option<u64>,
    /// In lines.
    deletions: Option<u64>,
    /// How many files were left alone because they are now links or otherwise unsafe to write.
    skipped_links: Option<u64>,
    /// How many files were left alone for lack of a backup.
    skipped_for_failed_backup: Option<u64>,
}

/// What the session has after `reloadPlugins()`.
#[wire(export)]
pub struct SDKControlReloadPluginsResponse {
    commands: Vec<SlashCommand>,
    agents: Vec<AgentInfo>,
    plugins: Vec<ReloadedPlugin>,
    #[serde(rename = "mcpServers")]
    mcp_servers: Vec<McpServerStatus>,
    error_count: u64,
    /// Nothing was reloaded, because of `holdOnCacheImpact`.
    held: Option<bool>,
    /// How the reload would have changed the tools.
    cache_impact: Option<ReloadCacheImpact>,
}

#[wire]
pub struct ReloadedPlugin {
    name: String,
    path: String,
    source: Option<String>,
    version: Option<String>,
}

#[wire]
pub struct ReloadCacheImpact {
    mcp_servers_added: Vec<String>,
    mcp_servers_removed: Vec<String>,
    #[one_of("adds", "may-add", "removes", "may-remove")]
    lsp_tool_change: Nullable<LspToolChange>,
}

/// The skills after `reloadSkills()`.
#[wire(export)]
pub struct SDKControlReloadSkillsResponse {
    skills: Vec<SlashCommand>,
}

/// The output styles after `reloadOutputStyles()`.
#[wire(export)]
pub struct SDKControlReloadOutputStylesResponse {
    available_output_styles: Vec<String>,
}
