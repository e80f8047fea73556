//! The options of `SpareProcess.claim()`.

use wire::input;

use super::{AgentDefinition, Amount, Dictionary};
use crate::json::{Object, Text};
#[cfg(test)]
use crate::permission_mode::PermissionMode;

/// What a session can still choose after `prewarm()`. All other options go to `prewarm()`.
/// @alpha
#[input(export, camelCase)]
pub struct ClaimOptions {
    /// The folder that the agent works in.
    pub cwd: String,
    /// The CLI takes only a few variables this late, such as `CLAUDE_CODE_OAUTH_TOKEN`, and refuses any other.
    #[ts(optional, type = "Record<string, string>")]
    pub env: Option<Dictionary<Text>>,
    /// More folders that the agent may reach.
    pub additional_directories: Option<Vec<String>>,
    /// If the CLI refuses it, the session runs on the spare's model.
    pub model: Option<String>,
    /// If the process can't take this mode, the claim is refused.
    #[ts(as = "Option<PermissionMode>")]
    pub permission_mode: Option<String>,
    /// A budget for thinking. `null` restores the default.
    #[ts(optional, type = "number | null")]
    pub max_thinking_tokens: Option<Amount>,
    /// The prompt is sent only once these are in force. Settings about hooks must go to `prewarm()`.
    #[ts(optional, type = "Parameters<import('./dist/index.js').Query['applyFlagSettings']>[0]")]
    pub settings: Option<Object>,
    /// Text to add to the system prompt.
    pub append_system_prompt: Option<Text>,
    /// The session's title.
    pub title: Option<Text>,
    /// Subagents, by name.
    pub agents: Option<Dictionary<AgentDefinition>>,
}
