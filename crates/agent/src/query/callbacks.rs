//! The closures that answer the CLI.

use std::sync::Arc;

use futures::FutureExt;
use futures::future::BoxFuture;
use proto::run::Reply;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use types::control::CanUseToolRequest;
use types::hook_event::HookEvent;
use types::hooks::{HookInput, HookJSONOutput};
use types::json::raw;
use types::options::{Callback, HookCallbackMatcher, Options};
use types::permissions::PermissionResult;

pub(super) type Handler = Arc<dyn Fn(Value) -> BoxFuture<'static, Reply> + Send + Sync>;

/// A callback's future is dropped once its answer is no longer wanted. One that guards an action, and panics,
/// blocks that action.
#[derive(Clone, Default)]
pub struct Callbacks {
    pub(super) hooks: Vec<(HookEvent, Option<String>, Handler)>,
    pub(super) can_use_tool: Option<Handler>,
}

impl Callbacks {
    /// `matcher` is a pattern for the tool's name, such as `Write|Edit`. With `None`, all match.
    pub fn hook<F>(
        mut self,
        event: HookEvent,
        matcher: Option<&str>,
        hook: impl Fn(HookInput) -> F + Send + Sync + 'static,
    ) -> Self
    where
        F: Future<Output = HookJSONOutput> + Send + 'static,
    {
        // A guard that matches on its own event would let through an input that it could not see.
        let is_known = |input: &HookInput| !matches!(input, HookInput::Unknown(_));
        self.hooks.push((event, matcher.map(Into::into), handler(hook, is_known)));
        self
    }

    /// Decides each tool call that needs approval.
    pub fn can_use_tool<F>(mut self, decide: impl Fn(CanUseToolRequest) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = PermissionResult> + Send + 'static,
    {
        self.can_use_tool = Some(handler(decide, |_| true));
        self
    }

    /// A hook's handle is its index.
    pub(super) fn add_to(&self, options: &mut Options) -> Result<(), String> {
        let handles = [
            options.can_use_tool,
            options.on_elicitation,
            options.on_user_dialog,
            options.spawn_claude_code_process,
        ];
        if handles.iter().any(Option::is_some) || options.hooks.is_some() || options.session_store.is_some() {
            return Err("The options that stand for JavaScript values must be None: use Callbacks".into());
        }
        for (index, (event, matcher, _)) in (0..).zip(&self.hooks) {
            let matcher = HookCallbackMatcher {
                matcher: matcher.clone(),
                hooks: vec![Callback(index)],
                ..Default::default()
            };
            options.hooks.get_or_insert_default().0.entry(event.as_str().into()).or_default().push(matcher);
        }
        options.can_use_tool = self.can_use_tool.as_ref().map(|_| Callback(0));
        Ok(())
    }
}

fn handler<Input: DeserializeOwned + 'static, F: Future<Output: Serialize> + Send + 'static>(
    callback: impl Fn(Input) -> F + Send + Sync + 'static,
    is_known: fn(&Input) -> bool,
) -> Handler {
    Arc::new(move |input| match serde_json::from_value(input).ok().filter(is_known) {
        Some(input) => callback(input).map(|answer| Reply::Answer(Some(raw(&answer)))).boxed(),
        None => async { Reply::Error("Its input does not have the declared type".into()) }.boxed(),
    })
}
