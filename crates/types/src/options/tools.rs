//! Which tools, skills and plugins a session has.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::{ClaudeCodeTag, PresetTag, one_of, tags};
use crate::json::Text;

crate::exports![ToolConfig, SdkPluginConfig];

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS), ts(untagged))]
pub enum Tools {
    Named(Vec<String>),
    #[cfg_attr(test, ts(type = "{ type: 'preset'; preset: 'claude_code' }"))]
    Preset(PresetTools),
}

one_of!(Tools {
    Array, "an array of strings" => Self::Named;
    Tagged("preset"), "{ type: 'preset', preset: 'claude_code' }" => Self::Preset;
});

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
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
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ToolConfig {
    #[cfg_attr(test, ts(inline))]
    pub ask_user_question: Option<QuestionConfig>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct QuestionConfig {
    /// What the model writes the `preview` of each choice in. The default is `markdown`.
    #[cfg_attr(test, ts(optional, type = "'markdown' | 'html'"))]
    pub preview_format: Option<String>,
}

/// A plugin: a folder of commands, agents, skills, hooks and MCP servers.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct SdkPluginConfig {
    pub r#type: LocalTag,
    /// The plugin's folder, absolute or relative to `cwd`.
    pub path: String,
    /// Leaves out the plugin's MCP servers, for an app that connects to them itself.
    pub skip_mcp_discovery: Option<bool>,
}

tags!(LocalTag = "local");
