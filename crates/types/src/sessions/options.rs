//! The options of the functions on saved sessions. JavaScript works out the place, so that part is only declared.

use wire::{declared, partial};

use crate::json::{Flat, Text};
#[cfg(test)]
use crate::wire::Extends;

crate::imported!(SessionStore from "./dist/index.js");

/// Where a session is kept.
#[declared(camelCase)]
struct SessionPlace {
    /// The project's working directory. Without it every project is searched, or in a store that of the current directory.
    dir: Option<String>,
    /// The config folder that holds the sessions. Defaults to `CLAUDE_CONFIG_DIR`, or else `~/.claude`.
    config_dir: Option<String>,
    /// Uses this store, and not the config folder.
    session_store: Option<SessionStore>,
}

#[partial]
pub struct SessionPage {
    /// The most items to return. Defaults to all.
    pub limit: Option<f64>,
    /// How many items to skip.
    pub offset: Option<f64>,
}

#[partial(export, camelCase)]
pub struct ListSessionsOptions {
    #[cfg(test)]
    place: Flat<SessionPlace>,
    pub page: Flat<SessionPage>,
    /// Whether `dir` also stands for the other git worktrees of its repository. Defaults to true. A store ignores it.
    pub include_worktrees: Option<bool>,
    /// Whether to list the sessions that an SDK or a daemon started. Defaults to true. A store ignores it.
    pub include_programmatic: Option<bool>,
}

#[declared(export)]
pub struct GetSessionInfoOptions {
    place: Flat<SessionPlace>,
}

#[partial(export, camelCase)]
pub struct GetSessionMessagesOptions {
    #[cfg(test)]
    place: Flat<SessionPlace>,
    pub page: Flat<SessionPage>,
    /// Also returns notices, such as the boundary of a compaction.
    pub include_system_messages: Option<bool>,
    /// Also returns the turns from before each compaction, as a chat page would show them.
    pub include_compacted: Option<bool>,
}

#[declared(export)]
pub struct ListSubagentsOptions {
    place: Flat<SessionPlace>,
}

#[declared(export)]
pub struct GetSubagentMessagesOptions {
    place: Flat<SessionPlace>,
    page: Flat<SessionPage>,
}

#[declared(export)]
pub struct SessionMutationOptions {
    place: Flat<SessionPlace>,
}

#[partial(export, camelCase)]
pub struct ForkSessionOptions {
    #[cfg(test)]
    base: Extends<SessionMutationOptions>,
    /// The `uuid` of the last message to keep. Defaults to keeping all.
    pub up_to_message_id: Option<Text>,
    /// Defaults to the source's title or first prompt, followed by ` (fork)`.
    pub title: Option<Text>,
}

#[partial(export, camelCase)]
pub struct ForkCopyOptions {
    /// The id that the copy will be resumed under.
    pub session_id: Option<Text>,
    /// The copy ends just before the message with this `uuid`.
    pub before: Option<Text>,
    /// Stops reading at `before`. Such a copy is for display: it lacks state that resuming needs.
    pub end_at_cut: Option<bool>,
    /// Leaves out the session's titles and its agent's name.
    pub without_names: Option<bool>,
    /// Makes the entries that name the plan `from` name the plan `to`.
    #[ts(inline)]
    pub plan: Option<PlanRename>,
}

#[partial]
pub struct PlanRename {
    pub from: Text,
    pub to: Text,
}

#[partial(export, camelCase)]
pub struct UsageStatsOptions {
    /// The config folder to read. Defaults to `CLAUDE_CONFIG_DIR`, or else `~/.claude`.
    #[cfg(test)]
    config_dir: Option<String>,
    /// Counts only the entries of this entrypoint, such as `cli` or `sdk-ts`.
    pub entrypoint: Option<Text>,
    /// Skips the entries that Anthropic's internal builds of the CLI wrote.
    pub exclude_internal: Option<bool>,
    /// Adds `recent` to the result.
    pub recent: Option<bool>,
}

#[partial(export, camelCase)]
pub struct ImportSessionToStoreOptions {
    /// The session's project. Without it every project is searched, and the copy is filed under the current directory's.
    #[cfg(test)]
    dir: Option<String>,
    /// The config folder to read. Defaults to `CLAUDE_CONFIG_DIR`, or else `~/.claude`.
    #[cfg(test)]
    config_dir: Option<String>,
    /// Whether to copy the subagents' transcripts too. Defaults to true.
    pub include_subagents: Option<bool>,
    /// The most entries in one `append`. Defaults to 500. A batch also ends once it reaches 1 MiB.
    pub batch_size: Option<f64>,
}
