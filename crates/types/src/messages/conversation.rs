//! What the user and the model say.

use crate::usage::{SDKContextUsage, SDKUsageReport};
use crate::wire::*;

/// Something the model said or asked for. One response may come as several of these, sharing `message.id`.
#[message(type = "assistant")]
pub struct SDKAssistantMessage {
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
}

#[cfg(not(test))]
impl SDKAssistantMessage {
    /// What the model wrote, without its thinking and tool calls.
    pub fn text(&self) -> String {
        let blocks = self.message["content"].as_array().into_iter().flatten();
        blocks.filter(|block| block["type"] == "text").filter_map(|block| block["text"].as_str()).collect()
    }
}

/// Why a request to the model failed.
#[wire(export)]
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
#[message(type = "stream_event")]
pub struct SDKPartialAssistantMessage {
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
}

/// A prompt that you send, or a tool result or other input that the CLI added to the conversation.
#[wire(export, type = "user")]
pub struct SDKUserMessage {
    /// In the Messages API's format.
    message: MessageParam,
    /// The tool call that started the subagent this belongs to, or `null` in the main conversation.
    parent_tool_use_id: Nullable<String>,
    /// The message was made by a program, not typed by the user.
    #[serde(rename = "isSynthetic")]
    is_synthetic: Option<bool>,
    /// The structured output behind a tool result. The `/sdk-tools` entry has its types.
    tool_use_result: Option<Value>,
    /// How soon the message is taken in if a turn is under way.
    #[one_of("now", "next", "later")]
    priority: Option<PromptPriority>,
    origin: Option<SDKMessageOrigin>,
    /// `false` adds the message to the conversation without asking for a reply.
    #[serde(rename = "shouldQuery")]
    should_query: Option<bool>,
    /// An ISO 8601 time.
    timestamp: Option<String>,
    /// Delivers the text literally: `@path` mentions and slash commands are not acted on.
    client_composed: Option<True>,
    /// Choose one to recognize the replies to this prompt, or to rewind files to it.
    uuid: Option<Uuid>,
    /// Pasted material, to go after the typed text.
    #[ts(optional, type = "MessageParam['content'][]")]
    pasted_content: Option<Vec<Value>>,
    /// The stretches of `message.content` that were pasted rather than typed.
    inline_pastes: Option<Vec<String>>,
    session_id: Option<String>,
    /// The subagent this belongs to. It equals the `task_id` of its task messages.
    agent_id: Option<String>,
    subagent_type: Option<String>,
    task_description: Option<String>,
}

#[cfg(not(test))]
impl From<String> for SDKUserMessage {
    fn from(prompt: String) -> Self {
        Self { message: serde_json::json!({ "role": "user", "content": prompt }), ..Self::default() }
    }
}

#[cfg(not(test))]
impl From<&str> for SDKUserMessage {
    fn from(prompt: &str) -> Self {
        prompt.to_owned().into()
    }
}

/// A user message echoed back by the CLI.
#[message(type = "user", isReplay = true)]
pub struct SDKUserMessageReplay {
    message: MessageParam,
    /// The tool call that started the subagent this belongs to, or `null` in the main conversation.
    parent_tool_use_id: Nullable<String>,
    /// The message was made by a program, not typed by the user.
    #[serde(rename = "isSynthetic")]
    is_synthetic: Option<bool>,
    /// The structured output behind a tool result. The `/sdk-tools` entry has its types.
    tool_use_result: Option<Value>,
    /// How soon the message is taken in if a turn is under way.
    priority: Option<PromptPriority>,
    origin: Option<SDKMessageOrigin>,
    /// `false` adds the message to the conversation without asking for a reply.
    #[serde(rename = "shouldQuery")]
    should_query: Option<bool>,
    /// An ISO 8601 time.
    timestamp: Option<String>,
    /// Delivers the text literally: `@path` mentions and slash commands are not acted on.
    client_composed: Option<True>,
    file_attachments: Option<Vec<Value>>,
}

/// What has become of a prompt that has a `uuid`.
///
/// A query yields these, but `SDKMessage` does not list them. Read its messages as
/// `SDKMessage | SDKCommandLifecycleMessage` to narrow to one.
#[message(type = "command_lifecycle")]
pub struct SDKCommandLifecycleMessage {
    /// The `uuid` of the prompt.
    command_uuid: String,
    /// `started` also comes when a turn that is under way takes the prompt in.
    #[one_of("queued", "started", "completed", "cancelled")]
    state: CommandState,
    /// An ISO 8601 time.
    written_at: Option<String>,
}

/// Context that the CLI added to the conversation, such as a file that a prompt mentioned.
///
/// Transcripts and session stores hold these. `SDKMessage` does not list them.
#[wire(export, type = "attachment")]
pub struct SDKAttachmentMessage {
    attachment: Attachment,
    /// An ISO 8601 time.
    timestamp: Option<String>,
    uuid: Uuid,
    session_id: Option<String>,
}

#[wire]
pub struct Attachment {
    /// Which kind it is. Each has fields of its own.
    r#type: String,
    extra: AnyKeys,
}

/// Who or what a user message came from. Mark what a person typed as `human`: it is never assumed.
#[wire(export)]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum SDKMessageOrigin {
    Human,
    Channel {
        server: String,
    },
    Peer {
        from: String,
        #[one_of("bypass", "prompting")]
        from_mode: Option<PeerMode>,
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

#[wire]
#[serde(rename_all = "kebab-case")]
pub enum TaskNotificationKind {
    ScheduledTrigger,
    PeerSendMessage,
    ProjectsRelay,
    SessionInbox,
    ExternalEvent,
}
