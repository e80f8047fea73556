//! Which tools, skills and plugins a session has.

use serde::Serialize;
use wire::input;

use super::{ClaudeCodeTag, PresetTag, one_of, tags};
use crate::json::Text;

#[input]
pub enum Tools {
    Named(Vec<String>),
    #[ts(type = "{ type: 'preset'; preset: 'claude_code' }")]
    Preset(PresetTools),
}

one_of!(Tools {
    Array, "an array of strings" => Self::Named;
    Tagged("preset"), "{ type: 'preset', preset: 'claude_code' }" => Self::Preset;
});

#[input]
pub struct PresetTools {
    pub r#type: PresetTag,
    #[serde(default)]
    pub preset: ClaudeCodeTag,
}

#[derive(Clone, Debug, Serialize)]
pub enum Skills {
    #[serde(rename = "all")]
    All,
    #[serde(untagged)]
    Named(Vec<Text>),
}

one_of!(Skills {
    Array, "an array of strings" => Self::Named;
    Literal("all"), "'all'" => |_: String| Self::All;
});

/// Settings of single built-in tools.
#[input(export, camelCase)]
pub struct ToolConfig {
    #[ts(inline)]
    pub ask_user_question: Option<QuestionConfig>,
}

#[input(camelCase)]
pub struct QuestionConfig {
    /// What the model writes the `preview` of each choice in. The default is `markdown`.
    #[ts(optional, type = "'markdown' | 'html'")]
    pub preview_format: Option<String>,
}

/// A plugin: a folder of commands, agents, skills, hooks and MCP servers.
#[input(export, camelCase)]
pub struct SdkPluginConfig {
    pub r#type: LocalTag,
    /// The plugin's folder, absolute or relative to `cwd`.
    pub path: String,
    /// Leaves out the plugin's MCP servers, for an app that connects to them itself.
    pub skip_mcp_discovery: Option<bool>,
}

tags!(LocalTag = "local");
