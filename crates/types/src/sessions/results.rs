//! What the functions on saved sessions give.

use crate::wire::*;

/// One message of a saved conversation.
#[wire(export)]
pub struct SessionMessage {
    #[one_of("user", "assistant", "system")]
    r#type: SessionMessageKind,
    uuid: String,
    session_id: String,
    /// In the form of the Messages API. A system message has none.
    message: Value,
    /// For a subagent's message, the tool call that started the subagent.
    parent_tool_use_id: Nullable<String>,
    /// For a message of a subagent that another one started, that other one.
    parent_agent_id: Nullable<String>,
}

#[wire(export, camelCase)]
pub struct ForkSessionResult {
    /// The fork's id, to pass as `resume`.
    session_id: String,
}

/// Activity of today and the 182 days before. A date is a day in the local time zone, as `YYYY-MM-DD`.
#[wire(export, camelCase)]
pub struct UsageStats {
    total_sessions: u64,
    total_messages: u64,
    active_days: u64,
    #[ts(inline)]
    streaks: Streaks,
    #[ts(inline)]
    daily_activity: Vec<DailyActivity>,
    #[ts(inline)]
    daily_model_tokens: Vec<DailyTokens>,
    #[ts(inline)]
    longest_session: Nullable<LongestSession>,
    /// By model.
    model_usage: Record<UsageStatsTokens>,
    /// The hour, from 0 to 23, in which the most sessions started.
    peak_activity_hour: Nullable<u8>,
    /// Details for each active day of the last 30.
    #[ts(inline)]
    recent: Option<RecentUsage>,
}

#[wire(camelCase)]
pub struct Streaks {
    /// Active days in a row, up to today or yesterday.
    current_streak: u64,
    longest_streak: u64,
}

#[wire(camelCase)]
pub struct DailyActivity {
    date: String,
    message_count: u64,
    session_count: u64,
    tool_call_count: u64,
}

#[wire(camelCase)]
pub struct DailyTokens {
    date: String,
    /// Input, output and cache tokens together.
    tokens_by_model: Record<u64>,
}

#[wire]
pub struct LongestSession {
    /// In milliseconds.
    duration: i64,
}

#[wire(camelCase)]
pub struct RecentUsage {
    from_date: String,
    #[ts(inline)]
    days: Vec<RecentDay>,
}

#[wire(camelCase)]
pub struct RecentDay {
    date: String,
    usage_by_model: Record<UsageStatsTokens>,
    longest_session_ms: Option<i64>,
}

#[wire(export, camelCase)]
pub struct UsageStatsTokens {
    input_tokens: u64,
    output_tokens: u64,
    cache_read_input_tokens: u64,
    cache_creation_input_tokens: u64,
}
