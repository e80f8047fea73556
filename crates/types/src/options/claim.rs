//! The options of `SpareProcess.claim()`.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::{AgentDefinition, Amount, Dictionary};
use crate::json::{Object, Text};
#[cfg(test)]
use crate::permission_mode::PermissionMode;

crate::exports![ClaimOptions];

/// What a session can still choose after `prewarm()`. All other options go to `prewarm()`.
/// @alpha
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ClaimOptions {
    /// The folder that the agent works in.
    pub cwd: String,
    /// The CLI takes only a few variables this late, such as `CLAUDE_CODE_OAUTH_TOKEN`, and refuses any other.
    #[cfg_attr(test, ts(optional, type = "Record<string, string>"))]
    pub env: Option<Dictionary<Text>>,
    /// More folders that the agent may reach.
    pub additional_directories: Option<Vec<String>>,
    /// If the CLI refuses it, the session runs on the spare's model.
    pub model: Option<String>,
    /// If the process can't take this mode, the claim is refused.
    #[cfg_attr(test, ts(as = "Option<PermissionMode>"))]
    pub permission_mode: Option<String>,
    /// A budget for thinking. `null` restores the default.
    #[cfg_attr(test, ts(optional, type = "number | null"))]
    pub max_thinking_tokens: Option<Amount>,
    /// The prompt is sent only once these are in force. Settings about hooks must go to `prewarm()`.
    #[cfg_attr(
        test,
        ts(optional, type = "Parameters<import('./dist/index.js').Query['applyFlagSettings']>[0]")
    )]
    pub settings: Option<Object>,
    /// Text to add to the system prompt.
    pub append_system_prompt: Option<Text>,
    /// The session's title.
    pub title: Option<Text>,
    /// Subagents, by name.
    pub agents: Option<Dictionary<AgentDefinition>>,
}
