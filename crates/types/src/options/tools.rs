//! Which tools, skills and plugins a session has.

use serde::Deserialize;

use super::model::Preset;
use super::values::OsText;
use crate::json::Text;

crate::exports![ToolConfig, SdkPluginConfig];

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(untagged))]
pub enum Tools {
    #[serde(rename = "an array of strings")]
    Named(Vec<OsText>),
    #[serde(rename = "{ type: 'preset', preset: 'claude_code' }")]
    #[cfg_attr(test, ts(type = "{ type: 'preset'; preset: 'claude_code' }"))]
    Preset(PresetTools),
}

#[derive(Deserialize)]
pub struct PresetTools {
    #[serde(rename = "type")]
    _type: Text,
    #[serde(rename = "preset")]
    _preset: Option<Preset>,
}

#[derive(Deserialize)]
pub enum Skills {
    #[serde(rename = "an array of strings")]
    Named(Vec<Text>),
    #[serde(rename = "all")]
    All,
}

/// Settings of single built-in tools.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ToolConfig {
    #[cfg_attr(test, ts(inline))]
    pub ask_user_question: Option<QuestionConfig>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct QuestionConfig {
    /// What the model writes the `preview` of each choice in. The default is `markdown`.
    #[cfg_attr(test, ts(optional, type = "'markdown' | 'html'"))]
    pub preview_format: Option<OsText>,
}

/// A plugin: a folder of commands, agents, skills, hooks and MCP servers.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct SdkPluginConfig {
    #[serde(rename = "type")]
    #[cfg_attr(test, ts(type = "'local'"))]
    _type: PluginType,
    /// The plugin's folder, absolute or relative to `cwd`.
    pub path: OsText,
    /// Leaves out the plugin's MCP servers, for an app that connects to them itself.
    pub skip_mcp_discovery: Option<bool>,
}

#[derive(Deserialize)]
enum PluginType {
    #[serde(rename = "local")]
    Local,
}
