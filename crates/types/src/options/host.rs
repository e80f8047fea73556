//! The app's side of a launch: its objects, and how things reach the CLI.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use wire::declared;

use super::values::{Callback, Live, strings};
use crate::string_enum;

crate::exports![SessionStoreFlush, SettingSource];

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct AbortController {
    pub signal: Live<AbortSignal>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct AbortSignal {
    pub add_event_listener: Callback,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StoreMethods {
    pub append: Callback,
    pub load: Callback,
    pub list_sessions: Option<Callback>,
}

string_enum! {
    /// When entries go to the store: `batched` at the end of a turn or after 500 entries or 1 MiB, `eager` as they come.
    pub enum SessionStoreFlush { Batched = "batched", Eager = "eager" }
}

string_enum! {
    pub enum Delivery { Argv = "argv", Initialize = "initialize" }
}

strings! {
    /// A place that settings, CLAUDE.md files, skills and agents are loaded from: `user` is `~/.claude`,
    /// `project` what the repository shares, and `local` its files that are not checked in.
    #[derive(Deserialize)]
    #[cfg_attr(test, derive(ts_rs::TS), ts(type = "'user' | 'project' | 'local'"))]
    SettingSource;
}

/// What `spawnClaudeCodeProcess` is asked to start.
#[declared(export)]
pub struct SpawnOptions {
    command: String,
    args: Vec<String>,
    cwd: Option<String>,
    /// The whole environment of the process.
    #[ts(type = "{ [envVar: string]: string | undefined }")]
    env: (),
    /// Fires when the process must go. It is safe to pass to `child_process.spawn`.
    #[ts(type = "AbortSignal")]
    signal: (),
}
