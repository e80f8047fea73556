//! The bodies of control requests.

use std::collections::HashMap;

use ts_rs::TS;

use crate::hook_event::HookEvent;
use crate::hooks::input::HookInput;
use crate::markers::{JSONRPCMessage, JsonObject, Nullable, Record, True};
use crate::mcp_status::McpServerProvenance;
use crate::options::{
    AgentDefinition, McpServerConfigForProcessTransport, McpServerToolPolicy, SdkPluginConfig,
};
use crate::permission_mode::PermissionMode;
use crate::permissions::PermissionUpdate;

/// What a control request asks for. Narrow it on `subtype`.
#[derive(TS)]
#[ts(tag = "subtype", rename_all = "snake_case", optional_fields)]
pub enum SDKControlRequestInner {
    Interrupt {
        cancel_queued: Option<bool>,
    },
    CanUseTool {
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
    },
    #[ts(rename_all = "camelCase")]
    Initialize {
        hooks: Option<HashMap<HookEvent, Vec<SDKHookCallbackMatcher>>>,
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
        agents: Option<Record<AgentDefinition>>,
        title: Option<String>,
        skills: Option<Vec<String>>,
        prompt_suggestions: Option<bool>,
        agent_progress_summaries: Option<bool>,
        forward_subagent_text: Option<bool>,
        supported_dialog_kinds: Option<Vec<String>>,
        per_task_stop_affordance: Option<bool>,
        ask_when_auto_mode_cannot_check: Option<bool>,
        plugins: Option<Vec<SdkPluginConfig>>,
        mcp_servers: Option<Record<McpServerConfigForProcessTransport>>,
        settings: Option<JsonObject>,
    },
    SetPermissionMode {
        mode: PermissionMode,
    },
    SetModel {
        model: Option<Nullable<String>>,
    },
    SetMaxThinkingTokens {
        max_thinking_tokens: Option<Nullable<u64>>,
        #[ts(optional, type = "'summarized' | 'omitted' | 'highlights' | null")]
        thinking_display: Option<Nullable<String>>,
    },
    RenameSession {
        title: String,
        #[ts(optional, type = "'remote' | 'host' | 'model'")]
        source: Option<String>,
        session_id: Option<String>,
    },
    SetColor {
        color: String,
    },
    #[ts(rename_all = "camelCase")]
    McpStatus {
        live_reply: Option<bool>,
    },
    GetContextUsage {
        #[ts(optional, type = "'summary' | 'full'")]
        detail: Option<String>,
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
    HookCallback {
        callback_id: String,
        input: HookInput,
        tool_use_id: Option<String>,
    },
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
        #[ts(optional, type = "'utf-8' | 'base64'")]
        encoding: Option<String>,
    },
    SeedReadState {
        path: String,
        mtime: f64,
    },
    McpSetServers {
        servers: Record<McpServerConfigForProcessTransport>,
    },
    RegisterRepoRoot {
        directory: String,
        reload_claude_md: Option<bool>,
        reload_plugins: Option<bool>,
        reload_skills: Option<bool>,
    },
    ReloadPlugins {
        hold_on_cache_impact: Option<bool>,
        add_plugins: Option<Vec<SdkPluginConfig>>,
        refuse_if_busy: Option<bool>,
    },
    ReloadSkills,
    ReloadOutputStyles,
    #[ts(rename_all = "camelCase")]
    McpReconnect {
        server_name: String,
    },
    #[ts(rename_all = "camelCase")]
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
        #[ts(type = "'localSettings' | 'userSettings' | 'projectConfig'")]
        source: String,
        settings: JsonObject,
    },
    Elicitation {
        mcp_server_name: String,
        message: String,
        #[ts(optional, type = "'form' | 'url'")]
        mode: Option<String>,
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
    #[ts(rename_all = "camelCase")]
    ListPermissionRules {
        live_reply: Option<bool>,
    },
    #[ts(rename_all = "camelCase")]
    McpReadResource {
        server_name: String,
        uri: String,
    },
}

#[derive(TS)]
#[ts(rename_all = "camelCase")]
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

#[derive(TS)]
#[ts(optional_fields)]
pub struct MatchedAskRule {
    source: String,
    tool_name: String,
    rule_content: Option<String>,
}

#[derive(TS)]
#[ts(optional_fields)]
pub struct SdkMcpServerOptions {
    timeout: Option<f64>,
    tools: Option<Vec<McpServerToolPolicy>>,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct SdkMcpServerManifest {
    initialize_result: JsonObject,
    tools_list_result: Option<JsonObject>,
}

#[derive(TS)]
pub struct McpCallInputFile {
    name: String,
    lane_path: String,
}

#[derive(TS)]
#[ts(optional_fields)]
pub struct McpCallOutputFile {
    name: String,
    lane_path: String,
    if_match: Option<String>,
}

/// Hooks as the CLI knows them: by id.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct SDKHookCallbackMatcher {
    matcher: Option<String>,
    hook_callback_ids: Vec<String>,
    timeout: Option<f64>,
    #[ts(optional, type = "'continue' | 'block'")]
    on_failure: Option<String>,
}
