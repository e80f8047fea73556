//! The options and results of the functions on saved sessions.

use ts_rs::TS;

use super::markers::{Extends, Nullable, Record, Unknown};

super::exports![
    SDKSessionInfo,
    SessionMessage,
    ListSessionsOptions,
    GetSessionInfoOptions,
    GetSessionMessagesOptions,
    ListSubagentsOptions,
    GetSubagentMessagesOptions,
    SessionMutationOptions,
    ForkSessionOptions,
    ForkSessionResult,
    ForkCopyOptions,
    ForkCopyResult,
    UsageStats,
    UsageStatsOptions,
    UsageStatsTokens,
];

super::imported!(SessionStore from "./dist/index.js");

/// A saved session, as a list shows it.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct SDKSessionInfo {
    session_id: String,
    /// A name to show: the title, or else the latest prompt, or else the first.
    summary: String,
    /// The time of the last write, in epoch milliseconds.
    last_modified: i64,
    /// The transcript's size in bytes. A session store doesn't tell it.
    file_size: Option<u64>,
    /// The title that was set, or else the one that the CLI made up.
    custom_title: Option<String>,
    /// The first thing that the user typed, on one line and cut to 200 characters.
    first_prompt: Option<String>,
    /// The branch that was checked out last. `HEAD` outside a repository.
    git_branch: Option<String>,
    cwd: Option<String>,
    tag: Option<String>,
    /// In epoch milliseconds.
    created_at: Option<i64>,
    /// Unset unless it was ever archived. A later prompt makes it false.
    archived: Option<bool>,
}

/// One message of a saved conversation.
#[derive(TS)]
pub struct SessionMessage {
    #[ts(type = "'user' | 'assistant' | 'system'")]
    r#type: (),
    uuid: String,
    session_id: String,
    /// In the form of the Messages API. A system message has none.
    message: Unknown,
    /// For a subagent's message, the tool call that started the subagent.
    parent_tool_use_id: Nullable<String>,
    /// For a message of a subagent that another one started, that other one.
    parent_agent_id: Nullable<String>,
}

/// Where a session is kept.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
struct SessionPlace {
    /// The project's working directory. Without it every project is searched, or in a store that of the current directory.
    dir: Option<String>,
    /// The config folder that holds the sessions. Defaults to `CLAUDE_CONFIG_DIR`, or else `~/.claude`.
    config_dir: Option<String>,
    /// Uses this store, and not the config folder.
    session_store: Option<SessionStore>,
}

#[derive(TS)]
#[ts(optional_fields)]
struct SessionPage {
    /// The most items to return. Defaults to all.
    limit: Option<u32>,
    /// How many items to skip.
    offset: Option<i32>,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct ListSessionsOptions {
    #[ts(flatten)]
    place: SessionPlace,
    #[ts(flatten)]
    page: SessionPage,
    /// Whether `dir` also stands for the other git worktrees of its repository. Defaults to true. A store ignores it.
    include_worktrees: Option<bool>,
    /// Whether to list the sessions that an SDK or a daemon started. Defaults to true. A store ignores it.
    include_programmatic: Option<bool>,
}

#[derive(TS)]
pub struct GetSessionInfoOptions {
    #[ts(flatten)]
    place: SessionPlace,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct GetSessionMessagesOptions {
    #[ts(flatten)]
    place: SessionPlace,
    #[ts(flatten)]
    page: SessionPage,
    /// Also returns notices, such as the boundary of a compaction.
    include_system_messages: Option<bool>,
}

#[derive(TS)]
pub struct ListSubagentsOptions {
    #[ts(flatten)]
    place: SessionPlace,
}

#[derive(TS)]
pub struct GetSubagentMessagesOptions {
    #[ts(flatten)]
    place: SessionPlace,
    #[ts(flatten)]
    page: SessionPage,
}

#[derive(TS)]
pub struct SessionMutationOptions {
    #[ts(flatten)]
    place: SessionPlace,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct ForkSessionOptions {
    #[ts(flatten)]
    base: Extends<SessionMutationOptions>,
    /// The `uuid` of the last message to keep. Defaults to keeping all.
    up_to_message_id: Option<String>,
    /// Defaults to the source's title or first prompt, followed by ` (fork)`.
    title: Option<String>,
}

#[derive(TS)]
#[ts(rename_all = "camelCase")]
pub struct ForkSessionResult {
    /// The fork's id, to pass as `resume`.
    session_id: String,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct ForkCopyOptions {
    /// The id that the copy will be resumed under.
    session_id: Option<String>,
    /// The copy ends just before the message with this `uuid`.
    before: Option<String>,
    /// Stops reading at `before`. Such a copy is for display: it lacks state that resuming needs.
    end_at_cut: Option<bool>,
    /// Leaves out the session's titles and its agent's name.
    without_names: Option<bool>,
    /// Makes the entries that name the plan `from` name the plan `to`.
    #[ts(inline)]
    plan: Option<PlanRename>,
}

#[derive(TS)]
struct PlanRename {
    from: String,
    to: String,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct ForkCopyResult {
    /// Whether the message named by `before` was found.
    was_cut: bool,
    /// The worktree that the source was in, which the copy is not. It comes from the transcript, so don't trust it as a path.
    left_worktree: Option<String>,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct UsageStatsOptions {
    /// The config folder to read. Defaults to `CLAUDE_CONFIG_DIR`, or else `~/.claude`.
    config_dir: Option<String>,
    /// Counts only the entries of this entrypoint, such as `cli` or `sdk-ts`.
    entrypoint: Option<String>,
    /// Skips the entries that Anthropic's internal builds of the CLI wrote.
    exclude_internal: Option<bool>,
    /// Adds `recent` to the result.
    recent: Option<bool>,
}

/// Activity of today and the 182 days before. A date is a day in the local time zone, as `YYYY-MM-DD`.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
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

#[derive(TS)]
#[ts(rename_all = "camelCase")]
struct Streaks {
    /// Active days in a row, up to today or yesterday.
    current_streak: u64,
    longest_streak: u64,
}

#[derive(TS)]
#[ts(rename_all = "camelCase")]
struct DailyActivity {
    date: String,
    message_count: u64,
    session_count: u64,
    tool_call_count: u64,
}

#[derive(TS)]
#[ts(rename_all = "camelCase")]
struct DailyTokens {
    date: String,
    /// Input, output and cache tokens together.
    tokens_by_model: Record<u64>,
}

#[derive(TS)]
struct LongestSession {
    /// In milliseconds.
    duration: i64,
}

#[derive(TS)]
#[ts(rename_all = "camelCase")]
struct RecentUsage {
    from_date: String,
    #[ts(inline)]
    days: Vec<RecentDay>,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
struct RecentDay {
    date: String,
    usage_by_model: Record<UsageStatsTokens>,
    longest_session_ms: Option<i64>,
}

#[derive(TS)]
#[ts(rename_all = "camelCase")]
pub struct UsageStatsTokens {
    input_tokens: u64,
    output_tokens: u64,
    cache_read_input_tokens: u64,
    cache_creation_input_tokens: u64,
}
