//! Hooks given in code.

use wire::input;

use super::values::Callback;
use crate::string_enum;

crate::imported!(HookCallback from "./dist/index.js");

/// Callbacks for one event, and when they run.
#[input(export, camelCase)]
pub struct HookCallbackMatcher {
    /// A pattern for the tool's name, such as `Write|Edit`, or for the like in other events. By default all match.
    pub matcher: Option<String>,
    #[ts(as = "Vec<HookCallback>")]
    pub hooks: Vec<Callback>,
    /// How long each callback may take, in seconds. A `PreToolUse` hook that runs out of time blocks the tool.
    pub timeout: Option<f64>,
    /// What happens when a callback throws or gives a malformed answer. The default is `block` for the events
    /// that decide on a tool call, a permission, a prompt, a model, a setting or an elicitation, and otherwise
    /// `continue`, with which the action goes ahead.
    #[ts(inline)]
    pub on_failure: Option<OnHookFailure>,
}

string_enum! {
    pub enum OnHookFailure { Continue = "continue", Block = "block" }
}
