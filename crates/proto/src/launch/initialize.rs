//! The `initialize` request.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde::Serialize;
use settings_rules::guards::Shells;
use types::hook_event::HookEvent;
use types::json::{self, RawObject};
use types::options::{Callback, OnHookFailure, Options, PromptText, Skills, SystemPrompt};

use super::delivery::Deliveries;
use super::{RegisteredHook, filled};

/// The id of the run's own hook. The CLI shows a Monitor call to a hook for Bash as a call of Bash, and then ignores
/// a rewrite. Only this hook, which is called first, tells such a call from a real one.
pub const MONITOR_HOOK: &str = "monitor";

/// The app's hooks, each under an id by which the CLI calls it.
#[derive(Default)]
pub struct Hooks<'a> {
    matchers: Option<IndexMap<&'a str, Vec<Matcher<'a>>>>,
    pub callbacks: Vec<(String, Callback)>,
    pub events: HashMap<String, RegisteredHook>,
}

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Matcher<'a> {
    matcher: Option<&'a str>,
    hook_callback_ids: Vec<String>,
    timeout: Option<json::Json>,
    on_failure: Option<OnHookFailure>,
}

impl<'a> Hooks<'a> {
    pub fn register(options: &'a Options) -> Self {
        let mut hooks = Self::default();
        let Some(given) = &options.hooks else { return hooks };
        let mut by_event = IndexMap::<_, Vec<_>>::new();
        for (event, matchers) in given.iter() {
            let decides = HookEvent::decides(event);
            for matcher in matchers {
                // Left to itself, the CLI goes ahead when a hook fails.
                let on_failure = matcher.on_failure.or(decides.then_some(OnHookFailure::Block));
                let hook = RegisteredHook {
                    event: event.clone(),
                    blocks_on_failure: on_failure == Some(OnHookFailure::Block),
                };
                by_event.entry(event.as_str()).or_default().push(Matcher {
                    matcher: matcher.matcher.as_deref(),
                    hook_callback_ids: matcher
                        .hooks
                        .iter()
                        .map(|callback| hooks.add(hook.clone(), *callback))
                        .collect(),
                    timeout: matcher.timeout.map(json::Json::Number),
                    on_failure,
                });
            }
        }
        let is_for_bash =
            |it: &Matcher| Shells::in_matcher("PreToolUse", it.matcher.unwrap_or_default()).bash;
        if let Some(matchers) = by_event.get_mut("PreToolUse").filter(|all| all.iter().any(is_for_bash)) {
            let hook_callback_ids = vec![MONITOR_HOOK.into()];
            let on_failure = Some(OnHookFailure::Block);
            matchers.insert(
                0,
                Matcher { matcher: Some("Monitor"), hook_callback_ids, timeout: None, on_failure },
            );
        }
        Self { matchers: Some(by_event), ..hooks }
    }

    fn add(&mut self, hook: RegisteredHook, callback: Callback) -> String {
        let id = format!("hook_{}", self.callbacks.len());
        self.callbacks.push((id.clone(), callback));
        self.events.insert(id.clone(), hook);
        id
    }
}

struct Request(RawObject);

impl Request {
    fn add(&mut self, field: &str, value: Option<impl Serialize>) {
        if let Some(value) = value {
            self.0.insert(field.into(), json::raw(&value));
        }
    }

    fn add_system_prompt(&mut self, options: &Options) {
        let Some(prompt) = &options.system_prompt else {
            // With no such field, the CLI would use its own prompt.
            return self.add("systemPrompt", Some([""]));
        };
        let mut snapshot = None;
        match prompt {
            SystemPrompt::Text(text) => self.add("systemPrompt", Some([text])),
            SystemPrompt::Blocks(blocks) => self.add("systemPrompt", Some(blocks)),
            SystemPrompt::Custom(custom) => {
                match &custom.prompt {
                    PromptText::Text(text) => self.add("systemPrompt", Some([text])),
                    PromptText::Blocks(blocks) => self.add("systemPrompt", Some(blocks)),
                }
                snapshot = custom.snapshot;
            }
            SystemPrompt::Preset(preset) => {
                self.add("appendSystemPrompt", preset.append.as_ref());
                self.add("excludeDynamicSections", preset.exclude_dynamic_sections);
                snapshot = preset.snapshot;
            }
        }
        // Left to itself, the CLI resumes with the session's first prompt and ignores this one.
        let resumes = filled(&options.resume).is_some() || options.r#continue == Some(true);
        self.add("systemPromptSnapshot", snapshot.or(resumes.then_some(false)));
    }
}

pub fn request(options: &Options, deliveries: &Deliveries, hooks: &Hooks) -> RawObject {
    let mut request = Request(RawObject::new());
    request.add("subtype", Some("initialize"));
    request.add("hooks", hooks.matchers.as_ref());
    request.add("jsonSchema", deliveries.schema.as_ref());
    request.add_system_prompt(options);
    request.add("planModeInstructions", options.plan_mode_instructions.as_ref());
    request.add("toolAliases", options.tool_aliases.as_ref());
    request.add("agents", options.agents.as_ref());
    request.add("title", options.title.as_ref());
    if let Some(Skills::Named(names)) = &options.skills {
        request.add("skills", Some(names));
    }
    request.add("promptSuggestions", options.prompt_suggestions);
    request.add("agentProgressSummaries", options.agent_progress_summaries);
    request.add("forwardSubagentText", options.forward_subagent_text);
    request.add("supportedDialogKinds", options.supported_dialog_kinds.as_ref());
    request.add("perTaskStopAffordance", options.per_task_stop_affordance);
    request.add("askWhenAutoModeCannotCheck", options.ask_when_auto_mode_cannot_check);
    request.add("plugins", deliveries.plugins.as_ref());
    request.add("mcpServers", deliveries.mcp_servers.in_request());
    request.add("settings", deliveries.settings.in_request());
    request.0
}
