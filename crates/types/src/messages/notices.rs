//! Messages that inform or warn.

use super::*;
use crate::usage::SDKRateLimitInfo;
use crate::wire::*;

/// A request to the model failed, and will be repeated.
#[message(type = "system", subtype = "api_retry")]
pub struct SDKAPIRetryMessage {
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
}

#[wire]
pub struct NoResponse {
    waited_ms: f64,
    retry_wait_ms: f64,
}

#[wire]
pub struct AwaitedUsageLimit {
    rate_limit_type: Option<String>,
    resets_at: u64,
}

/// The subscription's standing against its limits has changed.
#[message(type = "rate_limit_event")]
pub struct SDKRateLimitEvent {
    rate_limit_info: SDKRateLimitInfo,
}

/// The model refused, and a fallback model takes over.
#[message(type = "system", subtype = "model_refusal_fallback")]
pub struct SDKModelRefusalFallbackMessage {
    #[ts(type = "'refusal'")]
    trigger: String,
    #[one_of("retry", "revert", "sticky")]
    direction: FallbackDirection,
    /// Whether the change holds for the session or for one response.
    #[one_of("session", "local")]
    scope: Option<FallbackScope>,
    fallback_model: String,
    /// Messages already sent that no longer count.
    retracted_message_uuids: Option<Vec<String>>,
    refusal: Flat<ModelRefusal>,
}

/// The model refused, and no other model is tried.
#[message(type = "system", subtype = "model_refusal_no_fallback")]
pub struct SDKModelRefusalNoFallbackMessage {
    refusal: Flat<ModelRefusal>,
}

/// What the model refused, and why.
#[wire(flattened)]
pub struct ModelRefusal {
    original_model: String,
    request_id: Nullable<String>,
    api_refusal_category: Option<Nullable<String>>,
    /// For display only. Its wording can change.
    api_refusal_explanation: Option<Nullable<String>>,
    /// The prompt that was refused.
    refused_user_message_uuid: Option<Nullable<String>>,
    content: String,
}

/// A tool call was refused without anyone being asked.
#[message(type = "system", subtype = "permission_denied")]
pub struct SDKPermissionDeniedMessage {
    tool_name: String,
    tool_use_id: String,
    agent_id: Option<String>,
    /// What refused it, such as `rule`, `mode` or `classifier`.
    decision_reason_type: Option<String>,
    decision_reason: Option<String>,
    /// What the model is told.
    message: String,
}

/// A line of text for the user, such as a hook's reason for blocking.
#[message(type = "system", subtype = "informational")]
pub struct SDKInformationalMessage {
    content: String,
    #[one_of("info", "notice", "suggestion", "warning")]
    level: NoticeLevel,
    tool_use_id: Option<String>,
    /// The agent stops after this.
    prevent_continuation: Option<bool>,
    tag: Option<String>,
}

/// A passing notice for the user.
#[message(type = "system", subtype = "notification")]
pub struct SDKNotificationMessage {
    key: String,
    text: String,
    #[one_of("low", "medium", "high", "immediate")]
    priority: NotificationPriority,
    color: Option<String>,
    timeout_ms: Option<f64>,
}

/// The output of a slash command that the CLI answers by itself.
#[message(type = "system", subtype = "local_command_output")]
pub struct SDKLocalCommandOutputMessage {
    content: String,
}

/// A guess at the user's next prompt. Needs `promptSuggestions`.
#[message(type = "prompt_suggestion")]
pub struct SDKPromptSuggestionMessage {
    suggestion: String,
}

/// A running estimate of how much the model has thought.
#[message(type = "system", subtype = "thinking_tokens")]
pub struct SDKThinkingTokensMessage {
    estimated_tokens: u64,
    estimated_tokens_delta: u64,
    user_message_uuid: Option<String>,
}

/// Saved memories were brought into the turn.
#[message(type = "system", subtype = "memory_recall")]
pub struct SDKMemoryRecallMessage {
    #[one_of("select", "synthesize")]
    mode: RecallMode,
    memories: Vec<RecalledMemory>,
}

#[wire]
pub struct RecalledMemory {
    path: String,
    #[one_of("personal", "team", "organization")]
    scope: MemoryScope,
    content: Option<String>,
}

/// An MCP server says that the user has finished at the URL it gave.
#[message(type = "system", subtype = "elicitation_complete")]
pub struct SDKElicitationCompleteMessage {
    mcp_server_name: String,
    elicitation_id: String,
}

/// The outcome of saving the session's output files.
#[message(type = "system", subtype = "files_persisted")]
pub struct SDKFilesPersistedEvent {
    files: Vec<PersistedFile>,
    failed: Vec<UnpersistedFile>,
    processed_at: String,
}

#[wire]
pub struct PersistedFile {
    filename: String,
    file_id: String,
}

#[wire]
pub struct UnpersistedFile {
    filename: String,
    error: String,
}

/// Some transcript entries could not be written to the `sessionStore`, which now lacks them.
#[message(type = "system", subtype = "mirror_error")]
pub struct SDKMirrorErrorMessage {
    error: String,
    key: MirroredTranscript,
}

#[wire(camelCase)]
pub struct MirroredTranscript {
    project_key: String,
    session_id: String,
    subpath: Option<String>,
}

/// The disk or its quota was full, so the CLI could not save everything.
#[message(type = "system", subtype = "session_writes_lost")]
pub struct SDKSessionWritesLostMessage {
    #[one_of("ENOSPC", "EDQUOT")]
    error_code: StorageErrorCode,
    #[one_of("transcript", "global_config")]
    lost: Vec<LostWrite>,
    transcript_session_ids: Option<Vec<String>>,
}
