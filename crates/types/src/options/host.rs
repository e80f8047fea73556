//! The app's side of a launch: its objects, and how things reach the CLI.

use serde::Deserialize;

use super::values::{Callback, Live, OsText};

crate::exports![SettingSource, SpawnOptions];

#[derive(Deserialize)]
pub struct AbortController {
    #[serde(rename = "signal")]
    _signal: Live<AbortSignal>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct AbortSignal {
    #[serde(rename = "addEventListener")]
    _add_event_listener: Callback,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StoreMethods {
    #[serde(rename = "append")]
    _append: Callback,
    #[serde(rename = "load")]
    _load: Callback,
    pub list_sessions: Option<Callback>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Flush {
    Batched,
    Eager,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Delivery {
    Argv,
    Initialize,
}

/// A place that settings, CLAUDE.md files, skills and agents are loaded from: `user` is `~/.claude`,
/// `project` what the repository shares, and `local` its files that are not checked in.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "'user' | 'project' | 'local'"))]
pub struct SettingSource(pub OsText);

/// What `spawnClaudeCodeProcess` is asked to start.
#[cfg(test)]
#[derive(ts_rs::TS)]
#[ts(optional_fields)]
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
