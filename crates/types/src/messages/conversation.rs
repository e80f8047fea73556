//! What the user and the model say.

use ts_rs::TS;

use super::MessageIds;
use crate::exports;
use crate::markers::{BetaMessage, BetaRawMessageStreamEvent, MessageParam, Nullable, True, Unknown, Uuid};
use crate::usage::context::SDKContextUsage;
use crate::usage::cost::SDKUsageReport;

exports![
    SDKAssistantMessage,
    SDKAssistantMessageError,
    SDKPartialAssistantMessage,
    SDKUserMessage,
    SDKUserMessageReplay,
    SDKMessageOrigin
];

/// Something the model said or asked for. One response may come as several of these, sharing `message.id`.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKAssistantMessage {
    #[ts(type = "'assistant'")]
    r#type: String,
    /// In the Messages API's format.
    message: BetaMessage,
    /// The tool call that started the subagent this belongs to, or `null` in the main conversation.
    parent_tool_use_id: Nullable<String>,
    /// Set if this reports a failed request rather than the model's words.
    error: Option<SDKAssistantMessageError>,
    request_id: Option<String>,
    /// The `uuid` of the prompt being answered. Set when that changes, not on every message.
    user_message_uuid: Option<String>,
    /// The `uuid` of each prompt that the turn has taken in so far.
    user_message_uuids: Option<Vec<String>>,
    /// Set if the turn picks up one that a restart cut off.
    resume_reason: Option<String>,
    resumed_from_incomplete_thinking: Option<True>,
    /// Earlier messages that this one replaces.
    supersedes: Option<Vec<Uuid>>,
    /// The response was cut off, so its content is incomplete.
    aborted: Option<True>,
    /// The subagent this belongs to. It equals the `task_id` of its task messages.
    agent_id: Option<String>,
    subagent_type: Option<String>,
    task_description: Option<String>,
    /// An ISO 8601 time.
    timestamp: Option<String>,
    /// Set on the output of `/context`.
    context_usage: Option<SDKContextUsage>,
    /// Set on the output of `/usage`.
    usage_report: Option<SDKUsageReport>,
    #[ts(flatten)]
    ids: MessageIds,
}

/// Why a request to the model failed.
#[derive(TS)]
#[ts(rename_all = "snake_case")]
pub enum SDKAssistantMessageError {
    AuthenticationFailed,
    OauthOrgNotAllowed,
    AccountOnHold,
    VerificationRequired,
    BillingError,
    RateLimit,
    Overloaded,
    InvalidRequest,
    ModelNotFound,
    ServerError,
    Unknown,
    MaxOutputTokens,
    CloudCredentialError,
}

/// A piece of a response that is still being written. Needs `includePartialMessages`.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKPartialAssistantMessage {
    #[ts(type = "'stream_event'")]
    r#type: String,
    /// In the Messages API's streaming format.
    event: BetaRawMessageStreamEvent,
    /// The tool call that started the subagent this belongs to, or `null` in the main conversation.
    parent_tool_use_id: Nullable<String>,
    /// The wait for the first token.
    ttft_ms: Option<f64>,
    /// The `uuid` of the prompt being answered. Set when that changes, not on every message.
    user_message_uuid: Option<String>,
    /// The `uuid` of each prompt that the turn has taken in so far.
    user_message_uuids: Option<Vec<String>>,
    /// Set if the turn picks up one that a restart cut off.
    resume_reason: Option<String>,
    #[ts(flatten)]
    ids: MessageIds,
}

/// A prompt that you send, or a tool result or other input that the CLI added to the conversation.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKUserMessage {
    #[ts(type = "'user'")]
    r#type: String,
    /// In the Messages API's format.
    message: MessageParam,
    /// The tool call that started the subagent this belongs to, or `null` in the main conversation.
    parent_tool_use_id: Nullable<String>,
    /// The message was made by a program, not typed by the user.
    #[ts(rename = "isSynthetic")]
    is_synthetic: Option<bool>,
    /// The structured output behind a tool result. The `/sdk-tools` entry has its types.
    tool_use_result: Option<Unknown>,
    /// How soon the message is taken in if a turn is under way.
    #[ts(optional, type = "'now' | 'next' | 'later'")]
    priority: Option<String>,
    origin: Option<SDKMessageOrigin>,
    /// `false` adds the message to the conversation without asking for a reply.
    #[ts(rename = "shouldQuery")]
    should_query: Option<bool>,
    /// An ISO 8601 time.
    timestamp: Option<String>,
    /// Delivers the text literally: `@path` mentions and slash commands are not acted on.
    client_composed: Option<True>,
    /// Choose one to recognize the replies to this prompt, or to rewind files to it.
    uuid: Option<Uuid>,
    /// Pasted material, to go after the typed text.
    #[ts(optional, type = "MessageParam['content'][]")]
    pasted_content: Option<Vec<Unknown>>,
    /// The stretches of `message.content` that were pasted rather than typed.
    inline_pastes: Option<Vec<String>>,
    session_id: Option<String>,
    /// The subagent this belongs to. It equals the `task_id` of its task messages.
    agent_id: Option<String>,
    subagent_type: Option<String>,
    task_description: Option<String>,
}

/// A user message echoed back by the CLI.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKUserMessageReplay {
    #[ts(type = "'user'")]
    r#type: String,
    message: MessageParam,
    /// The tool call that started the subagent this belongs to, or `null` in the main conversation.
    parent_tool_use_id: Nullable<String>,
    /// The message was made by a program, not typed by the user.
    #[ts(rename = "isSynthetic")]
    is_synthetic: Option<bool>,
    /// The structured output behind a tool result. The `/sdk-tools` entry has its types.
    tool_use_result: Option<Unknown>,
    /// How soon the message is taken in if a turn is under way.
    #[ts(optional, type = "'now' | 'next' | 'later'")]
    priority: Option<String>,
    origin: Option<SDKMessageOrigin>,
    /// `false` adds the message to the conversation without asking for a reply.
    #[ts(rename = "shouldQuery")]
    should_query: Option<bool>,
    /// An ISO 8601 time.
    timestamp: Option<String>,
    /// Delivers the text literally: `@path` mentions and slash commands are not acted on.
    client_composed: Option<True>,
    #[ts(rename = "isReplay")]
    is_replay: True,
    file_attachments: Option<Vec<Unknown>>,
    #[ts(flatten)]
    ids: MessageIds,
}

/// Who or what a user message came from. Mark what a person typed as `human`: it is never assumed.
#[derive(TS)]
#[ts(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase", optional_fields)]
pub enum SDKMessageOrigin {
    Human,
    Channel {
        server: String,
    },
    Peer {
        from: String,
        #[ts(optional, type = "'bypass' | 'prompting'")]
        from_mode: Option<String>,
        name: Option<String>,
        from_session: Option<String>,
        sender_task_id: Option<String>,
        body: Option<String>,
        verified_peer_pid: Option<u64>,
    },
    TaskNotification {
        subkind: Option<TaskNotificationKind>,
        fire_reason: Option<String>,
        run_id: Option<String>,
    },
    Coordinator,
    Unclassified,
    Observer {
        from: String,
        sender_task_id: String,
    },
    AutoContinuation,
    ObserverActivity,
}

#[derive(TS)]
#[ts(rename_all = "kebab-case")]
pub enum TaskNotificationKind {
    ScheduledTrigger,
    PeerSendMessage,
    ProjectsRelay,
    SessionInbox,
    ExternalEvent,
}
