//! The options of the functions on saved sessions. They hold JavaScript objects, so they are only declared.

use ts_rs::TS;

use crate::markers::Extends;

crate::exports![
    ListSessionsOptions,
    GetSessionInfoOptions,
    GetSessionMessagesOptions,
    ListSubagentsOptions,
    GetSubagentMessagesOptions,
    SessionMutationOptions,
    ForkSessionOptions,
    ForkCopyOptions,
    UsageStatsOptions,
    ImportSessionToStoreOptions
];

crate::imported!(SessionStore from "./dist/index.js");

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
    /// Also returns the turns from before each compaction, as a chat page would show them.
    include_compacted: Option<bool>,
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

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct ImportSessionToStoreOptions {
    /// The session's project. Without it every project is searched, and the copy is filed under the current directory's.
    dir: Option<String>,
    /// The config folder to read. Defaults to `CLAUDE_CONFIG_DIR`, or else `~/.claude`.
    config_dir: Option<String>,
    /// Whether to copy the subagents' transcripts too. Defaults to true.
    include_subagents: Option<bool>,
    /// The most entries in one `append`. Defaults to 500. A batch also ends once it reaches 1 MiB.
    batch_size: Option<u32>,
}
