//! What is asked of the model: its prompt, its thinking and the form of its answer.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::{Amount, one_of, strings, tags};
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

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS), ts(untagged))]
pub enum SystemPrompt {
    Text(Text),
    Blocks(Vec<Text>),
    Custom(#[cfg_attr(test, ts(inline))] CustomPrompt),
    Preset(#[cfg_attr(test, ts(inline))] PresetPrompt),
}

one_of!(SystemPrompt {
    String, "a string" => Self::Text;
    Array, "an array of strings" => Self::Blocks;
    Tagged("custom"), "{ type: 'custom', prompt }" => Self::Custom;
    Tagged("preset"), "{ type: 'preset', preset: 'claude_code' }" => Self::Preset;
});

impl From<&str> for SystemPrompt {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct CustomPrompt {
    pub r#type: CustomTag,
    #[cfg_attr(test, ts(inline))]
    pub prompt: PromptText,
    /// `true` makes a resumed session keep the prompt that it began with, in place of this one.
    pub snapshot: Option<bool>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS), ts(untagged))]
pub enum PromptText {
    Text(Text),
    Blocks(Vec<Text>),
}

one_of!(PromptText {
    String, "a string" => Self::Text;
    Array, "an array of strings" => Self::Blocks;
});

impl Default for PromptText {
    fn default() -> Self {
        Self::Text(Text::default())
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct PresetPrompt {
    pub r#type: PresetTag,
    #[serde(default)]
    pub preset: ClaudeCodeTag,
    /// Your own instructions, added at the end.
    pub append: Option<Text>,
    /// Moves what differs between users (folder, git status) to the first message, so that all share one cache.
    pub exclude_dynamic_sections: Option<bool>,
    /// `true` makes a resumed session keep the prompt that it began with, in place of this one.
    pub snapshot: Option<bool>,
}

tags! {
    CustomTag = "custom",
    PresetTag = "preset",
    ClaudeCodeTag = "claude_code",
    AdaptiveTag = "adaptive",
    EnabledTag = "enabled",
    DisabledTag = "disabled",
    JsonSchemaTag = "json_schema",
}

/// Whether and how much the model thinks before it answers.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS), ts(untagged))]
pub enum ThinkingConfig {
    Adaptive(ThinkingAdaptive),
    Enabled(ThinkingEnabled),
    Disabled(ThinkingDisabled),
}

one_of!(ThinkingConfig {
    Tagged("adaptive"), "{ type: 'adaptive' }" => Self::Adaptive;
    Tagged("enabled"), "{ type: 'enabled', budgetTokens }" => Self::Enabled;
    Tagged("disabled"), "{ type: 'disabled' }" => Self::Disabled;
});

/// The model decides how much to think.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ThinkingAdaptive {
    pub r#type: AdaptiveTag,
    /// Whether messages carry a summary of the thinking.
    #[cfg_attr(test, ts(optional, type = "'summarized' | 'omitted'"))]
    pub display: Option<String>,
}

/// The model thinks within a budget.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ThinkingEnabled {
    pub r#type: EnabledTag,
    /// Without it, thinking is adaptive.
    pub budget_tokens: Option<Amount>,
    /// Whether messages carry a summary of the thinking.
    #[cfg_attr(test, ts(optional, type = "'summarized' | 'omitted'"))]
    pub display: Option<String>,
}

/// The model answers without thinking first.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ThinkingDisabled {
    pub r#type: DisabledTag,
}

strings! {
    /// How much work the model puts into an answer.
    #[derive(Deserialize)]
    #[cfg_attr(test, derive(ts_rs::TS), ts(type = "'low' | 'medium' | 'high' | 'xhigh' | 'max'"))]
    EffortLevel;
}

strings! {
    /// A beta feature of the API.
    #[derive(Deserialize)]
    #[cfg_attr(test, derive(ts_rs::TS), ts(type = "'context-1m-2025-08-07'"))]
    SdkBeta;
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TaskBudget {
    pub total: Amount,
}

/// The form that the final answer must take.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS), ts(untagged))]
pub enum OutputFormat {
    JsonSchema(JsonSchemaOutputFormat),
    #[cfg_attr(test, ts(skip))]
    Other(OtherOutputFormat),
}

one_of!(OutputFormat {
    Tagged("json_schema"), "{ type: 'json_schema', schema }" => Self::JsonSchema;
    Object, "" => Self::Other;
});

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct OtherOutputFormat {
    pub r#type: String,
}

/// An answer that fits a JSON Schema. It arrives as `structured_output` in the result.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct JsonSchemaOutputFormat {
    pub r#type: JsonSchemaTag,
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
