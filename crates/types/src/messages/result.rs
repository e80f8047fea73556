//! How a turn ends.

use super::*;
use crate::capabilities::{FastModeDisabledReason, FastModeState};
use crate::permissions::SDKPermissionDenial;
use crate::usage::ModelUsage;
use crate::wire::*;

/// The end of a turn. Each turn has exactly one.
#[wire(export, union)]
pub enum SDKResultMessage {
    Success(SDKResultSuccess),
    Error(SDKResultError),
}

/// A turn that ran to its end. Check `is_error` too: an API error also ends this way.
#[message(type = "result", subtype = "success")]
pub struct SDKResultSuccess {
    /// The wait for the first token.
    ttft_ms: Option<f64>,
    ttft_stream_ms: Option<f64>,
    time_to_request_ms: Option<f64>,
    local_command: Option<String>,
    request_sent_wall_ms: Option<f64>,
    first_content_frame_ms: Option<f64>,
    first_stream_post_ms: Option<f64>,
    first_stream_post_ack_ms: Option<f64>,
    first_stream_post_queue_wait_ms: Option<f64>,
    #[one_of("durable_post", "ephemeral_post", "retry_backoff", "hold", "none")]
    first_stream_post_queued_behind: Option<PostQueueCause>,
    first_stream_post_wall_ms: Option<f64>,
    first_text_post_ms: Option<f64>,
    first_text_post_queue_wait_ms: Option<f64>,
    first_text_post_queued_behind: Option<PostQueueCause>,
    first_text_post_wall_ms: Option<f64>,
    time_to_request_from_spawn_ms: Option<f64>,
    warm_spare_claimed: Option<bool>,
    time_origin_ms: Option<f64>,
    /// `result` holds an error's text rather than an answer.
    is_error: bool,
    /// The HTTP status of that error.
    api_error_status: Option<Nullable<u64>>,
    /// The final answer.
    result: String,
    /// The answer in the shape that `outputFormat` asked for.
    structured_output: Option<Value>,
    /// The call that a hook put off.
    deferred_tool_use: Option<SDKDeferredToolUse>,
    turn: Flat<TurnReport>,
}

/// A turn that failed or reached a limit.
#[message(type = "result")]
pub struct SDKResultError {
    subtype: ResultErrorKind,
    is_error: bool,
    /// What went wrong, in words.
    errors: Vec<String>,
    /// Set if the CLI gave up before the first turn.
    startup_failure_reason: Option<SDKStartupFailureReason>,
    /// The details of `config_file_invalid`.
    invalid_config_file: Option<InvalidConfigFile>,
    turn: Flat<TurnReport>,
}

/// What every result says of its turn.
#[wire(flattened)]
pub struct TurnReport {
    duration_ms: f64,
    /// The time spent waiting for the model.
    duration_api_ms: f64,
    /// The `uuid` of the prompt that began the turn.
    user_message_uuid: Option<String>,
    /// The `uuid` of each prompt that the turn took in.
    user_message_uuids: Option<Vec<String>>,
    resume_reason: Option<String>,
    /// How many rounds with the model it took.
    num_turns: u64,
    /// Why the model's last response ended, in the API's terms.
    stop_reason: Nullable<String>,
    /// A running total, so don't add these up: the estimated cost of the session so far, subagents included. A resume
    /// or fork goes on from the saved total, and `/clear` starts it again.
    total_cost_usd: f64,
    /// The main agent's tokens in this turn. For accounting, use `modelUsage`.
    usage: NonNullableUsage,
    /// The usage behind `total_cost_usd`, by model. It too is a running total.
    #[serde(rename = "modelUsage")]
    model_usage: Record<ModelUsage>,
    /// The tool calls that were refused.
    permission_denials: Vec<SDKPermissionDenial>,
    /// How many prompts are still waiting.
    queued_turn_count: Option<u64>,
    terminal_reason: Option<TerminalReason>,
    /// Counts the results of a run from 0.
    result_index: Option<u64>,
    /// When the claude.ai login runs out, as an ISO 8601 time.
    credential_expires_at: Option<String>,
    fast_mode_state: Option<FastModeState>,
    fast_mode_disabled_reason: Option<FastModeDisabledReason>,
    origin: Option<SDKMessageOrigin>,
}

#[wire]
pub enum ResultErrorKind {
    ErrorDuringExecution,
    ErrorMaxTurns,
    ErrorMaxBudgetUsd,
    ErrorMaxStructuredOutputRetries,
}

#[wire]
pub struct InvalidConfigFile {
    path: String,
    is_global: bool,
    backup_searched: bool,
    backup_path: Option<String>,
}

/// A tool call that a `PreToolUse` hook answered with `defer`.
#[wire(export)]
pub struct SDKDeferredToolUse {
    id: String,
    name: String,
    input: JsonObject,
}

/// What brought a turn to an end.
#[wire(export)]
pub enum TerminalReason {
    BlockingLimit,
    RapidRefillBreaker,
    PromptTooLong,
    ImageError,
    ModelError,
    ApiError,
    MalformedToolUseExhausted,
    AbortedStreaming,
    AbortedTools,
    StopHookPrevented,
    HookStopped,
    ToolDeferred,
    MaxTurns,
    BackgroundRequested,
    ConversationEnded,
    Completed,
    BudgetExhausted,
    FiveHourLineReached,
    StructuredOutputRetryExhausted,
    ToolDeferredUnavailable,
    TurnSetupFailed,
}

/// Why the CLI would not start.
#[wire(export)]
pub enum SDKStartupFailureReason {
    OrgPinApiKeyConflict,
    ProviderNotAllowed,
    OrgVerifyFailed,
    OrgPinMismatch,
    ManagedSettingsInvalid,
    RemoteSettingsRequiredUnavailable,
    GatewaySigninRequired,
    GatewayAccessDenied,
    ProxyInvalid,
    TempDirUnusable,
    CwdUnavailable,
    ShellToolMissing,
    SessionHeldByBackground,
    WorktreeResumeRefused,
    WorktreeUnverified,
    CliVersionTooOld,
    BypassRoot,
    OrgConfigRequiredUnavailable,
    OrgConfigRefused,
    SandboxRequiredUnavailable,
    InitializeNotFirst,
    ConfigFileInvalid,
    ManagedSettingsNotDelivered,
    InitializeFieldsNotDelivered,
    SideloadFlagsDisabled,
    ResumeTargetNotFound,
    ConsumerTermsReviewInTerminal,
    ConsumerTermsAcceptOnWeb,
    OrgSigninEnded,
}
