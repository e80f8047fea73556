//! The options of `SpareProcess.claim()`.
#![expect(dead_code, reason = "checked, then sent as given")]

use serde::Deserialize;

use super::{AgentDefinition, Amount, Dictionary, OsText};
use crate::json::{Object, Text};
#[cfg(test)]
use crate::permission_mode::PermissionMode;

crate::exports![ClaimOptions];

/// What a session can still choose after `prewarm()`. All other options go to `prewarm()`.
/// @alpha
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ClaimOptions {
    /// The folder that the agent works in.
    pub cwd: OsText,
    /// The CLI takes only a few variables this late, such as `CLAUDE_CODE_OAUTH_TOKEN`, and refuses any other.
    #[cfg_attr(test, ts(optional, type = "Record<string, string>"))]
    env: Option<Dictionary<Text>>,
    /// More folders that the agent may reach.
    additional_directories: Option<Vec<OsText>>,
    /// If the CLI refuses it, the session runs on the spare's model.
    model: Option<OsText>,
    /// If the process can't take this mode, the claim is refused.
    #[cfg_attr(test, ts(as = "Option<PermissionMode>"))]
    permission_mode: Option<OsText>,
    /// A budget for thinking. `null` restores the default.
    #[cfg_attr(test, ts(optional, type = "number | null"))]
    max_thinking_tokens: Option<Amount>,
    /// The prompt is sent only once these are in force. Settings about hooks must go to `prewarm()`.
    #[cfg_attr(
        test,
        ts(optional, type = "Parameters<import('./dist/index.js').Query['applyFlagSettings']>[0]")
    )]
    pub settings: Option<Object>,
    /// Text to add to the system prompt.
    append_system_prompt: Option<Text>,
    /// The session's title.
    title: Option<Text>,
    /// Subagents, by name.
    agents: Option<Dictionary<AgentDefinition>>,
}
