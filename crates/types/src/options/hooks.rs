//! Hooks given in code.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::values::Callback;

crate::exports![HookCallbackMatcher];

#[cfg(test)]
crate::imported!(HookCallback from "./dist/index.js");

/// Callbacks for one event, and when they run.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct HookCallbackMatcher {
    /// A pattern for the tool's name, such as `Write|Edit`, or for the like in other events. By default all match.
    pub matcher: Option<String>,
    #[cfg_attr(test, ts(as = "Vec<HookCallback>"))]
    pub hooks: Vec<Callback>,
    /// How long each callback may take, in seconds. A `PreToolUse` hook that runs out of time blocks the tool.
    pub timeout: Option<f64>,
    /// What happens when a callback throws or gives a malformed answer. The default is `block` for the events
    /// that decide on a tool call, a permission, a prompt, a model, a setting or an elicitation, and otherwise
    /// `continue`, with which the action goes ahead.
    #[cfg_attr(test, ts(inline))]
    pub on_failure: Option<OnHookFailure>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum OnHookFailure {
    Continue,
    Block,
}
