//! Hooks given in code.

use std::fmt;

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::values::Callback;
use crate::hook_event::HookEvent;
use crate::json::Text;

crate::exports![HookCallbackMatcher];

#[cfg(test)]
crate::imported!(HookCallback from "./dist/index.js");

/// Callbacks for one event, and when they run.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct HookCallbackMatcher {
    /// A pattern for the tool's name, such as `Write|Edit`, or for the like in other events. By default all match.
    pub matcher: Option<Text>,
    #[cfg_attr(test, ts(as = "Vec<HookCallback>"))]
    pub hooks: Vec<Callback>,
    /// How long each callback may take, in seconds. A `PreToolUse` hook that runs out of time blocks the tool.
    pub timeout: Option<f64>,
    /// What happens when a callback throws or gives a malformed answer. By default the action goes ahead;
    /// `block` stops it, and makes the query fail at the start on a CLI that can't promise that.
    #[cfg_attr(test, ts(inline))]
    pub on_failure: Option<OnHookFailure>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum OnHookFailure {
    Continue,
    Block,
}

/// Matchers by event. An event that we don't know is kept, for a newer CLI may.
pub struct Hooks(pub IndexMap<String, Option<Vec<HookCallbackMatcher>>>);

impl<'de> Deserialize<'de> for Hooks {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Hooks;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: de::MapAccess<'de>>(self, events: A) -> Result<Hooks, A::Error> {
                IndexMap::deserialize(de::value::MapAccessDeserializer::new(events)).map(Hooks)
            }
        }
        // Read as a struct, so that the names are checked like those of fields.
        deserializer.deserialize_struct("Hooks", HookEvent::NAMES, Visitor)
    }
}
