//! Compares the guards that were asked for with what the CLI says it has loaded.

use std::time::Duration;

use serde_json::Value;
use settings_rules::guards;
use settings_rules::lost::{self, Loaded};

use super::fields::Fields;
use super::{Cause, Event, Failure, Problem, SettingsFile};
use crate::launch::{Expected, MINIMUM_CLI, is_on};

/// The CLI gives its SessionEnd hooks no longer than this.
const MAX_EXIT_ALLOWANCE: Duration = Duration::from_secs(60);

/// Judges the answer to the first `initialize`. A CLI ignores the fields that it doesn't know, so it must be new
/// enough to know them all.
pub fn of_start(expected: &Expected, answer: &Fields) -> Result<Option<Event>, Failure> {
    let numbers =
        |version: &str| Vec::from_iter(version.split(['.', '-']).map_while(|it| it.parse::<u32>().ok()));
    let version = answer.text("claude_code_version");
    if version.as_deref().is_none_or(|version| numbers(version) < numbers(MINIMUM_CLI)) {
        return Err(Failure::too_old(version.as_deref()));
    }
    if expected.settings && !answer.is_true("settings_applied") {
        let message =
            "Claude Code did not confirm that it applies options.settings, so the prompt was not sent";
        return Err(Failure::new(Cause::SettingsNotConfirmed, message));
    }
    if answer.get("hooks_applied") == Some(false) {
        let message =
            "A guard is not in force, so the agent was stopped. options.hooks: Claude Code did not take them";
        return Err(Failure::new(Cause::GuardNotInForce, message));
    }
    Ok((answer.get("mcp_servers_applied") == Some(false)).then(|| Event::Warning {
        code: "CLAUDE_SDK_MCP_SERVERS_NOT_APPLIED",
        message: "Claude Code did not apply options.mcpServers, and runs without those servers".into(),
    }))
}

pub fn parse(json: &str) -> Option<Value> {
    settings_rules::parse::text(json).ok()
}

#[derive(Default)]
pub struct Evidence {
    pub agents_sent: Vec<String>,
    /// Absent if the request was not one that reports them.
    pub agents_loaded: Option<Vec<String>>,
    /// The answer to `get_settings`, or why there is none.
    pub settings: Option<Value>,
    pub refusal: Option<String>,
    /// Whether the sandbox is on, or the CLI's reason why not.
    pub sandbox: Option<Result<(), Option<String>>>,
    pub has_denied_powershell: bool,
}

impl Evidence {
    /// Takes an answer to `initialize`.
    pub fn take_report(&mut self, report: &Fields) {
        let names =
            report.list("agents").into_iter().filter_map(|agent| Fields::of(agent.get()).text("name"));
        self.agents_loaded = Some(names.collect());
        self.sandbox = report.is_true("sandbox_enabled").then_some(Ok(()));
    }

    pub fn loaded(&self) -> Loaded<'_> {
        Loaded(self.settings.as_ref().unwrap_or(&Value::Null))
    }

    pub fn rejected_files(&self) -> Vec<String> {
        self.loaded().rejected_files()
    }

    fn needs_sandbox(&self) -> bool {
        let sandbox = &self.loaded().effective()["sandbox"];
        sandbox["enabled"] == true && sandbox["failIfUnavailable"] != false
    }

    pub fn doubts_sandbox(&self) -> bool {
        self.needs_sandbox() && self.sandbox.is_none()
    }

    pub fn must_deny_powershell(&self, expected: &Expected) -> bool {
        !self.has_denied_powershell && expected.powershell.evades_guard(self.loaded())
    }

    /// Settings that deny PowerShell. They replace the permissions that the app has applied, so they repeat those.
    pub fn deny_powershell(&mut self) -> Value {
        self.has_denied_powershell = true;
        let applied = &self.loaded().source("flagSettings")["permissions"];
        let mut permissions = applied.as_object().cloned().unwrap_or_default();
        let deny = lost::items(&applied["deny"]).iter().cloned().chain([guards::POWERSHELL.into()]);
        permissions.insert("deny".into(), deny.collect());
        serde_json::json!({ "permissions": permissions })
    }

    pub fn problems(&self, expected: &Expected, files: &[SettingsFile], is_parked: bool) -> Vec<Problem> {
        let loaded = self.loaded();
        let mut problems =
            Vec::from_iter(files.iter().flat_map(|file| lost::review(file, loaded, expected.is_local)));
        let mut add = |path: &str, reason: String, fix: &str| {
            problems.push(Problem { path: path.into(), reason, fix: fix.into(), is_guard: true });
        };
        if let Some(refusal) = &self.refusal {
            let reason = format!("Claude Code would not say which settings it has loaded ({refusal})");
            add("settings", reason, "Let get_settings requests through to it");
        }
        if let Some(Err(cause)) = self.sandbox.as_ref().filter(|_| self.needs_sandbox()) {
            let reason = cause.clone().unwrap_or("it is enabled, but Claude Code has not started it".into());
            add(
                "sandbox",
                reason,
                "To run without it where it is missing, set sandbox.failIfUnavailable to false",
            );
        }
        if let Some(switch) = self.hook_switch(expected) {
            add(
                switch,
                "a settings file sets it, so the hooks that guard this agent don't run".into(),
                "Remove it",
            );
        }
        if expected.powershell.evades_guard(loaded) {
            let reason =
                "it would get round the guards on Bash, and Claude Code takes no rule against it".into();
            add("the PowerShell tool", reason, "Put PowerShell in disallowedTools");
        }
        let Some(agents) = &self.agents_loaded else { return problems };
        for name in self.agents_sent.iter().filter(|name| !agents.contains(name)) {
            let reason = "Claude Code dropped this definition, and its limits with it".into();
            add(
                &format!("options.agents[{name:?}]"),
                reason,
                "Check each of its values against AgentDefinition",
            );
        }
        let main = match &expected.agent {
            Some(name) => Some(("options.agent", name.as_str())),
            None => loaded.effective()["agent"].as_str().map(|name| ("the setting agent", name)),
        };
        // A plugin's agent also goes by its name without the plugin's.
        let exists = |name| agents.iter().any(|agent| agent == name || agent.ends_with(&format!(":{name}")));
        if let Some((place, name)) = main.filter(|(_, name)| !is_parked && !name.is_empty() && !exists(*name))
        {
            let reason = format!("there is no agent {name:?}, and Claude Code would run without its limits");
            add(place, reason, &format!("Name one of: {}", agents.join(", ")));
        }
        problems
    }

    /// The setting that has turned off the app's deciding hooks, if one has.
    fn hook_switch(&self, expected: &Expected) -> Option<&'static str> {
        let (effective, inline) = (self.loaded().effective(), self.loaded().source("flagSettings"));
        let has_commands =
            inline.as_object().is_some_and(|inline| guards::deciding_hooks(inline).next().is_some());
        let is_bare = effective["env"]["CLAUDE_CODE_SIMPLE"].as_str().is_some_and(is_on);
        if is_bare && (expected.has_deciding_hooks || has_commands) {
            return Some("env.CLAUDE_CODE_SIMPLE");
        }
        (has_commands && effective["disableAllHooks"] == true && inline["disableAllHooks"] != true)
            .then_some("disableAllHooks")
    }

    /// How long the SessionEnd hooks may take beyond the moment that any exit needs.
    pub fn exit_allowance(&self, expected: &Expected) -> Duration {
        let effective = self.loaded().effective();
        // The hooks of plugins are not among the settings.
        if expected.has_plugins || effective["enabledPlugins"].as_object().is_some_and(|it| !it.is_empty()) {
            return MAX_EXIT_ALLOWANCE;
        }
        let handlers =
            lost::items(&effective["hooks"]["SessionEnd"]).iter().flat_map(|it| lost::items(&it["hooks"]));
        let timeouts =
            handlers.filter_map(|handler| Duration::try_from_secs_f64(handler["timeout"].as_f64()?).ok());
        let longest = timeouts.max().unwrap_or_default().min(MAX_EXIT_ALLOWANCE);
        longest.max(expected.session_end_timeout.unwrap_or_default())
    }
}
