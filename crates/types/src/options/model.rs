//! What is asked of the model: its prompt, its thinking and the form of its answer.

use serde::{Deserialize, Serialize};
use wire::{declared, input};

use super::{Amount, one_of, strings, tags};
use crate::json::{Object, Text};

crate::exports![EffortLevel, SdkBeta];

#[input]
pub enum SystemPrompt {
    Text(Text),
    Blocks(Vec<Text>),
    Custom(#[ts(inline)] CustomPrompt),
    Preset(#[ts(inline)] PresetPrompt),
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

#[input]
pub struct CustomPrompt {
    pub r#type: CustomTag,
    #[ts(inline)]
    pub prompt: PromptText,
    /// `true` makes a resumed session keep the prompt that it began with, in place of this one.
    pub snapshot: Option<bool>,
}

#[input]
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

#[input(camelCase)]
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
#[input(export)]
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
#[input(export)]
pub struct ThinkingAdaptive {
    pub r#type: AdaptiveTag,
    /// Whether messages carry a summary of the thinking.
    #[ts(optional, type = "'summarized' | 'omitted'")]
    pub display: Option<String>,
}

/// The model thinks within a budget.
#[input(export, camelCase)]
pub struct ThinkingEnabled {
    pub r#type: EnabledTag,
    /// Without it, thinking is adaptive.
    pub budget_tokens: Option<Amount>,
    /// Whether messages carry a summary of the thinking.
    #[ts(optional, type = "'summarized' | 'omitted'")]
    pub display: Option<String>,
}

/// The model answers without thinking first.
#[input(export)]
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

#[input]
pub struct TaskBudget {
    pub total: Amount,
}

/// The form that the final answer must take.
#[input(export)]
pub enum OutputFormat {
    JsonSchema(JsonSchemaOutputFormat),
    #[ts(skip)]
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
#[input(export)]
pub struct JsonSchemaOutputFormat {
    pub r#type: JsonSchemaTag,
    #[ts(type = "Record<string, unknown>")]
    pub schema: Object,
}

#[declared(export)]
#[ts(type = "'json_schema'")]
pub struct OutputFormatType;

#[declared(export)]
pub struct BaseOutputFormat {
    r#type: OutputFormatType,
}
