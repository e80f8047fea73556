//! The bodies of control requests.

use crate::hooks::{ElicitationMode, HookInput};
use crate::mcp_status::McpServerProvenance;
use crate::permission_mode::PermissionMode;
use crate::permissions::PermissionUpdate;
use crate::wire::*;
#[cfg(test)]
use crate::{hook_event::HookEvent, options};

/// What a control request asks for. Narrow it on `subtype`.
#[wire]
#[serde(tag = "subtype", rename_all = "snake_case")]
pub enum SDKControlRequestInner {
    Interrupt {
        cancel_queued: Option<bool>,
    },
    CanUseTool(CanUseToolRequest),
    #[serde(rename_all = "camelCase")]
    Initialize {
        #[ts(as = "Option<std::collections::HashMap<HookEvent, Vec<SDKHookCallbackMatcher>>>")]
        hooks: Option<Record<Vec<SDKHookCallbackMatcher>>>,
        sdk_mcp_servers: Option<Vec<String>>,
        sdk_mcp_server_configs: Option<Record<SdkMcpServerOptions>>,
        sdk_mcp_server_manifests: Option<Record<SdkMcpServerManifest>>,
        #[ts(optional, type = "'host_per_send'")]
        sdk_mcp_server_manifests_origin: Option<String>,
        json_schema: Option<JsonObject>,
        system_prompt: Option<Vec<String>>,
        append_system_prompt: Option<String>,
        system_prompt_snapshot: Option<bool>,
        plan_mode_instructions: Option<String>,
        tool_aliases: Option<Record<String>>,
        exclude_dynamic_sections: Option<bool>,
        #[ts(as = "Option<Record<options::AgentDefinition>>")]
        agents: Option<Record<JsonObject>>,
        title: Option<String>,
        skills: Option<Vec<String>>,
        prompt_suggestions: Option<bool>,
        agent_progress_summaries: Option<bool>,
        forward_subagent_text: Option<bool>,
        supported_dialog_kinds: Option<Vec<String>>,
        per_task_stop_affordance: Option<bool>,
        ask_when_auto_mode_cannot_check: Option<bool>,
        #[ts(as = "Option<Vec<options::SdkPluginConfig>>")]
        plugins: Option<Vec<JsonObject>>,
        #[ts(as = "Option<Record<options::McpServerConfigForProcessTransport>>")]
        mcp_servers: Option<Record<JsonObject>>,
        settings: Option<JsonObject>,
    },
    SetPermissionMode {
        mode: Open<PermissionMode>,
    },
    SetModel {
        model: Option<Nullable<String>>,
    },
    SetMaxThinkingTokens {
        max_thinking_tokens: Option<Nullable<u64>>,
        #[one_of("summarized", "omitted", "highlights")]
        thinking_display: Option<Nullable<ThinkingDisplayMode>>,
    },
    RenameSession {
        title: String,
        #[one_of("remote", "host", "model")]
        source: Option<TitleSource>,
        session_id: Option<String>,
    },
    SetColor {
        color: String,
    },
    #[serde(rename_all = "camelCase")]
    McpStatus {
        live_reply: Option<bool>,
    },
    GetContextUsage {
        #[one_of("summary", "full")]
        detail: Option<ContextDetail>,
    },
    GetSessionCost,
    ListModels,
    GetUsage {
        skip_behaviors: Option<bool>,
    },
    GetBinaryVersion,
    McpCall {
        tool: String,
        arguments: Option<JsonObject>,
        soft_error_result: Option<bool>,
        expires_at: Option<String>,
        timeout_ms: Option<f64>,
        result_not_for_model: Option<bool>,
        check_permissions: Option<bool>,
        input_files: Option<Vec<McpCallInputFile>>,
        output_files: Option<Vec<McpCallOutputFile>>,
    },
    FileSuggestions {
        query: String,
    },
    HookCallback(HookCallbackRequest),
    McpMessage {
        server_name: String,
        message: JSONRPCMessage,
    },
    RewindFiles {
        user_message_id: String,
        dry_run: Option<bool>,
    },
    CancelAsyncMessage {
        message_uuid: String,
    },
    ReadFile {
        path: String,
        max_bytes: Option<u64>,
        #[one_of("utf-8", "base64")]
        encoding: Option<FileEncoding>,
    },
    SeedReadState {
        path: String,
        mtime: f64,
    },
    McpSetServers {
        #[ts(as = "Record<options::McpServerConfigForProcessTransport>")]
        servers: Record<JsonObject>,
    },
    RegisterRepoRoot {
        directory: String,
        reload_claude_md: Option<bool>,
        reload_plugins: Option<bool>,
        reload_skills: Option<bool>,
    },
    ReloadPlugins {
        hold_on_cache_impact: Option<bool>,
        #[ts(as = "Option<Vec<options::SdkPluginConfig>>")]
        add_plugins: Option<Vec<JsonObject>>,
        refuse_if_busy: Option<bool>,
    },
    ReloadSkills,
    ReloadOutputStyles,
    #[serde(rename_all = "camelCase")]
    McpReconnect {
        server_name: String,
    },
    #[serde(rename_all = "camelCase")]
    McpToggle {
        server_name: String,
        enabled: bool,
    },
    SetHasSubscribers {
        has_subscribers: Nullable<bool>,
    },
    StopTask {
        task_id: String,
    },
    BackgroundTasks {
        tool_use_id: Option<String>,
    },
    GetTaskOutput {
        task_id: String,
    },
    ApplyFlagSettings {
        settings: JsonObject,
    },
    GetSettings,
    GetHooksListing,
    UpdateSettings {
        #[one_of("localSettings", "userSettings", "projectConfig")]
        source: SettingsFile,
        settings: JsonObject,
    },
    Elicitation {
        mcp_server_name: String,
        message: String,
        mode: Option<ElicitationMode>,
        url: Option<String>,
        elicitation_id: Option<String>,
        requested_schema: Option<JsonObject>,
        property_order: Option<Vec<String>>,
        title: Option<String>,
        display_name: Option<String>,
        description: Option<String>,
    },
    RequestUserDialog {
        dialog_kind: String,
        payload: JsonObject,
        tool_use_id: Option<String>,
    },
    #[serde(rename_all = "camelCase")]
    ListPermissionRules {
        live_reply: Option<bool>,
    },
    #[serde(rename_all = "camelCase")]
    McpReadResource {
        server_name: String,
        uri: String,
    },
}

/// The CLI asks whether a tool may run. The answer is a `PermissionResult`.
#[wire]
pub struct CanUseToolRequest {
    tool_name: String,
    mcp_server: Option<McpServerProvenance>,
    input: JsonObject,
    permission_suggestions: Option<Vec<PermissionUpdate>>,
    blocked_path: Option<String>,
    decision_reason: Option<String>,
    decision_reason_type: Option<DecisionReasonType>,
    classifier_approvable: Option<bool>,
    suppress_always_allow_rule: Option<bool>,
    default_to_no: Option<bool>,
    non_blocking: Option<True>,
    auto_mode_unchecked: Option<True>,
    matched_ask_rule: Option<MatchedAskRule>,
    title: Option<String>,
    display_name: Option<String>,
    tool_use_id: String,
    agent_id: Option<String>,
    description: Option<String>,
    requires_user_interaction: Option<bool>,
}

/// The CLI calls a hook that was given in code. The answer is a `HookJSONOutput`.
#[wire]
pub struct HookCallbackRequest {
    callback_id: String,
    input: HookInput,
    tool_use_id: Option<String>,
}

#[wire(camelCase)]
pub enum DecisionReasonType {
    Rule,
    Mode,
    SubcommandResults,
    PermissionPromptTool,
    Hook,
    AsyncAgent,
    SandboxOverride,
    WorkingDir,
    SafetyCheck,
    Classifier,
    Other,
}

#[wire]
pub struct MatchedAskRule {
    source: String,
    tool_name: String,
    rule_content: Option<String>,
}

#[wire]
pub struct SdkMcpServerOptions {
    timeout: Option<f64>,
    #[ts(as = "Option<Vec<options::McpServerToolPolicy>>")]
    tools: Option<Vec<JsonObject>>,
}

#[wire(camelCase)]
pub struct SdkMcpServerManifest {
    initialize_result: JsonObject,
    tools_list_result: Option<JsonObject>,
}

#[wire]
pub struct McpCallInputFile {
    name: String,
    lane_path: String,
}

#[wire]
pub struct McpCallOutputFile {
    name: String,
    lane_path: String,
    if_match: Option<String>,
}

/// Hooks as the CLI knows them: by id.
#[wire(camelCase)]
pub struct SDKHookCallbackMatcher {
    matcher: Option<String>,
    hook_callback_ids: Vec<String>,
    timeout: Option<f64>,
    #[one_of("continue", "block")]
    on_failure: Option<HookFailurePolicy>,
}
