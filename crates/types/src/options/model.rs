//! What is asked of the model: its prompt, its thinking and the form of its answer.

use serde::Deserialize;

use super::values::{Amount, OsText};
use crate::json::{Object, Text};

crate::exports![
    ThinkingConfig,
    ThinkingAdaptive,
    ThinkingEnabled,
    ThinkingDisabled,
    EffortLevel,
    SdkBeta,
    OutputFormat,
    OutputFormatType,
    BaseOutputFormat,
    JsonSchemaOutputFormat,
];

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(untagged))]
pub enum SystemPrompt {
    #[serde(rename = "a string")]
    Text(Text),
    #[serde(rename = "an array of strings")]
    Blocks(Vec<Text>),
    #[serde(rename = "{ type: 'custom', prompt }")]
    Custom(#[cfg_attr(test, ts(inline))] CustomPrompt),
    #[serde(rename = "{ type: 'preset', preset: 'claude_code' }")]
    Preset(#[cfg_attr(test, ts(inline))] PresetPrompt),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct CustomPrompt {
    #[serde(rename = "type")]
    #[cfg_attr(test, ts(type = "'custom'"))]
    _type: Text,
    #[cfg_attr(test, ts(inline))]
    pub prompt: PromptText,
    /// `false` builds the prompt afresh for each request. By default a session keeps the one it began with.
    pub snapshot: Option<bool>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(untagged))]
pub enum PromptText {
    #[serde(rename = "a string")]
    Text(Text),
    #[serde(rename = "an array of strings")]
    Blocks(Vec<Text>),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct PresetPrompt {
    #[serde(rename = "type")]
    #[cfg_attr(test, ts(type = "'preset'"))]
    _type: Text,
    #[serde(rename = "preset")]
    #[cfg_attr(test, ts(type = "'claude_code'"))]
    _preset: Option<Preset>,
    /// Your own instructions, added at the end.
    pub append: Option<Text>,
    /// Moves what differs between users (folder, git status) to the first message, so that all share one cache.
    pub exclude_dynamic_sections: Option<bool>,
    /// `false` builds the prompt afresh for each request. By default a session keeps the one it began with.
    pub snapshot: Option<bool>,
}

#[derive(Deserialize)]
pub enum Preset {
    #[serde(rename = "claude_code")]
    ClaudeCode,
}

/// Whether and how much the model thinks before it answers.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(untagged))]
pub enum ThinkingConfig {
    #[serde(rename = "{ type: 'adaptive' }")]
    Adaptive(ThinkingAdaptive),
    #[serde(rename = "{ type: 'enabled', budgetTokens }")]
    Enabled(ThinkingEnabled),
    #[serde(rename = "{ type: 'disabled' }")]
    Disabled(ThinkingDisabled),
}

/// The model decides how much to think.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ThinkingAdaptive {
    #[serde(rename = "type")]
    #[cfg_attr(test, ts(type = "'adaptive'"))]
    _type: Text,
    /// Whether messages carry a summary of the thinking.
    #[cfg_attr(test, ts(optional, type = "'summarized' | 'omitted'"))]
    pub display: Option<OsText>,
}

/// The model thinks within a budget.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ThinkingEnabled {
    #[serde(rename = "type")]
    #[cfg_attr(test, ts(type = "'enabled'"))]
    _type: Text,
    /// Without it, thinking is adaptive.
    pub budget_tokens: Option<Amount>,
    /// Whether messages carry a summary of the thinking.
    #[cfg_attr(test, ts(optional, type = "'summarized' | 'omitted'"))]
    pub display: Option<OsText>,
}

/// The model answers without thinking first.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ThinkingDisabled {
    #[serde(rename = "type")]
    #[cfg_attr(test, ts(type = "'disabled'"))]
    _type: Text,
}

/// How much work the model puts into an answer.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "'low' | 'medium' | 'high' | 'xhigh' | 'max'"))]
pub struct EffortLevel(pub OsText);

/// A beta feature of the API.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "'context-1m-2025-08-07'"))]
pub struct SdkBeta(pub OsText);

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TaskBudget {
    pub total: Amount,
}

/// The form that the final answer must take.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(untagged))]
pub enum OutputFormat {
    #[serde(rename = "{ type: 'json_schema', schema }")]
    JsonSchema(JsonSchemaOutputFormat),
    #[serde(rename = "an object of another type")]
    #[cfg_attr(test, ts(skip))]
    Other(OtherOutputFormat),
}

#[derive(Deserialize)]
pub struct OtherOutputFormat {
    pub r#type: Text,
}

/// An answer that fits a JSON Schema. It arrives as `structured_output` in the result.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct JsonSchemaOutputFormat {
    #[serde(rename = "type")]
    #[cfg_attr(test, ts(type = "'json_schema'"))]
    _type: Text,
    #[cfg_attr(test, ts(type = "Record<string, unknown>"))]
    pub schema: Object,
}

#[cfg(test)]
#[derive(ts_rs::TS)]
#[ts(type = "'json_schema'")]
pub struct OutputFormatType;

#[cfg(test)]
#[derive(ts_rs::TS)]
pub struct BaseOutputFormat {
    r#type: OutputFormatType,
}
