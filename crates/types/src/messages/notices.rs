//! Messages that inform or warn.

use ts_rs::TS;

use super::conversation::SDKAssistantMessageError;
use super::{MessageIds, System};
use crate::exports;
use crate::markers::Nullable;
use crate::usage::cost::SDKRateLimitInfo;

exports![
    SDKAPIRetryMessage,
    SDKRateLimitEvent,
    SDKModelRefusalFallbackMessage,
    SDKModelRefusalNoFallbackMessage,
    SDKPermissionDeniedMessage,
    SDKInformationalMessage,
    SDKNotificationMessage,
    SDKLocalCommandOutputMessage,
    SDKPromptSuggestionMessage,
    SDKThinkingTokensMessage,
    SDKMemoryRecallMessage,
    SDKElicitationCompleteMessage,
    SDKFilesPersistedEvent,
    SDKMirrorErrorMessage,
    SDKSessionWritesLostMessage
];

/// A request to the model failed, and will be repeated.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKAPIRetryMessage {
    r#type: System,
    #[ts(type = "'api_retry'")]
    subtype: String,
    attempt: u64,
    max_retries: u64,
    retry_delay_ms: f64,
    /// The HTTP status, or `null` if there was no response.
    error_status: Nullable<u64>,
    error: SDKAssistantMessageError,
    /// Set if the API stayed silent for too long.
    no_response: Option<NoResponse>,
    /// Set if the retry waits for a usage limit to lift.
    usage_limit: Option<AwaitedUsageLimit>,
    #[ts(flatten)]
    ids: MessageIds,
}

#[derive(TS)]
struct NoResponse {
    waited_ms: f64,
    retry_wait_ms: f64,
}

#[derive(TS)]
#[ts(optional_fields)]
struct AwaitedUsageLimit {
    rate_limit_type: Option<String>,
    resets_at: u64,
}

/// The subscription's standing against its limits has changed.
#[derive(TS)]
pub struct SDKRateLimitEvent {
    #[ts(type = "'rate_limit_event'")]
    r#type: String,
    rate_limit_info: SDKRateLimitInfo,
    #[ts(flatten)]
    ids: MessageIds,
}

/// The model refused, and a fallback model takes over.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKModelRefusalFallbackMessage {
    r#type: System,
    #[ts(type = "'model_refusal_fallback'")]
    subtype: String,
    #[ts(type = "'refusal'")]
    trigger: String,
    #[ts(type = "'retry' | 'revert' | 'sticky'")]
    direction: String,
    /// Whether the change holds for the session or for one response.
    #[ts(optional, type = "'session' | 'local'")]
    scope: Option<String>,
    original_model: String,
    fallback_model: String,
    request_id: Nullable<String>,
    api_refusal_category: Option<Nullable<String>>,
    /// For display only. Its wording can change.
    api_refusal_explanation: Option<Nullable<String>>,
    /// Messages already sent that no longer count.
    retracted_message_uuids: Option<Vec<String>>,
    /// The prompt that was refused.
    refused_user_message_uuid: Option<Nullable<String>>,
    content: String,
    #[ts(flatten)]
    ids: MessageIds,
}

/// The model refused, and no other model is tried.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKModelRefusalNoFallbackMessage {
    r#type: System,
    #[ts(type = "'model_refusal_no_fallback'")]
    subtype: String,
    original_model: String,
    request_id: Nullable<String>,
    api_refusal_category: Option<Nullable<String>>,
    /// For display only. Its wording can change.
    api_refusal_explanation: Option<Nullable<String>>,
    /// The prompt that was refused.
    refused_user_message_uuid: Option<Nullable<String>>,
    content: String,
    #[ts(flatten)]
    ids: MessageIds,
}

/// A tool call was refused without anyone being asked.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKPermissionDeniedMessage {
    r#type: System,
    #[ts(type = "'permission_denied'")]
    subtype: String,
    tool_name: String,
    tool_use_id: String,
    agent_id: Option<String>,
    /// What refused it, such as `rule`, `mode` or `classifier`.
    decision_reason_type: Option<String>,
    decision_reason: Option<String>,
    /// What the model is told.
    message: String,
    #[ts(flatten)]
    ids: MessageIds,
}

/// A line of text for the user, such as a hook's reason for blocking.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKInformationalMessage {
    r#type: System,
    #[ts(type = "'informational'")]
    subtype: String,
    content: String,
    #[ts(type = "'info' | 'notice' | 'suggestion' | 'warning'")]
    level: String,
    tool_use_id: Option<String>,
    /// The agent stops after this.
    prevent_continuation: Option<bool>,
    tag: Option<String>,
    #[ts(flatten)]
    ids: MessageIds,
}

/// A passing notice for the user.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKNotificationMessage {
    r#type: System,
    #[ts(type = "'notification'")]
    subtype: String,
    key: String,
    text: String,
    #[ts(type = "'low' | 'medium' | 'high' | 'immediate'")]
    priority: String,
    color: Option<String>,
    timeout_ms: Option<f64>,
    #[ts(flatten)]
    ids: MessageIds,
}

/// The output of a slash command that the CLI answers by itself.
#[derive(TS)]
pub struct SDKLocalCommandOutputMessage {
    r#type: System,
    #[ts(type = "'local_command_output'")]
    subtype: String,
    content: String,
    #[ts(flatten)]
    ids: MessageIds,
}

/// A guess at the user's next prompt. Needs `promptSuggestions`.
#[derive(TS)]
pub struct SDKPromptSuggestionMessage {
    #[ts(type = "'prompt_suggestion'")]
    r#type: String,
    suggestion: String,
    #[ts(flatten)]
    ids: MessageIds,
}

/// A running estimate of how much the model has thought.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKThinkingTokensMessage {
    r#type: System,
    #[ts(type = "'thinking_tokens'")]
    subtype: String,
    estimated_tokens: u64,
    estimated_tokens_delta: u64,
    user_message_uuid: Option<String>,
    #[ts(flatten)]
    ids: MessageIds,
}

/// Saved memories were brought into the turn.
#[derive(TS)]
pub struct SDKMemoryRecallMessage {
    r#type: System,
    #[ts(type = "'memory_recall'")]
    subtype: String,
    #[ts(type = "'select' | 'synthesize'")]
    mode: String,
    memories: Vec<RecalledMemory>,
    #[ts(flatten)]
    ids: MessageIds,
}

#[derive(TS)]
#[ts(optional_fields)]
struct RecalledMemory {
    path: String,
    #[ts(type = "'personal' | 'team' | 'organization'")]
    scope: String,
    content: Option<String>,
}

/// An MCP server says that the user has finished at the URL it gave.
#[derive(TS)]
pub struct SDKElicitationCompleteMessage {
    r#type: System,
    #[ts(type = "'elicitation_complete'")]
    subtype: String,
    mcp_server_name: String,
    elicitation_id: String,
    #[ts(flatten)]
    ids: MessageIds,
}

/// The outcome of saving the session's output files.
#[derive(TS)]
pub struct SDKFilesPersistedEvent {
    r#type: System,
    #[ts(type = "'files_persisted'")]
    subtype: String,
    files: Vec<PersistedFile>,
    failed: Vec<UnpersistedFile>,
    processed_at: String,
    #[ts(flatten)]
    ids: MessageIds,
}

#[derive(TS)]
struct PersistedFile {
    filename: String,
    file_id: String,
}

#[derive(TS)]
struct UnpersistedFile {
    filename: String,
    error: String,
}

/// Some transcript entries could not be written to the `sessionStore`, which now lacks them.
#[derive(TS)]
pub struct SDKMirrorErrorMessage {
    r#type: System,
    #[ts(type = "'mirror_error'")]
    subtype: String,
    error: String,
    key: MirroredTranscript,
    #[ts(flatten)]
    ids: MessageIds,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
struct MirroredTranscript {
    project_key: String,
    session_id: String,
    subpath: Option<String>,
}

/// The disk or its quota was full, so the CLI could not save everything.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKSessionWritesLostMessage {
    r#type: System,
    #[ts(type = "'session_writes_lost'")]
    subtype: String,
    #[ts(type = "'ENOSPC' | 'EDQUOT'")]
    error_code: String,
    #[ts(type = "('transcript' | 'global_config')[]")]
    lost: Vec<String>,
    transcript_session_ids: Option<Vec<String>>,
    #[ts(flatten)]
    ids: MessageIds,
}
