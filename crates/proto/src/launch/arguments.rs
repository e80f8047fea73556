//! The CLI's command line.

use std::collections::HashSet;
use std::fmt::Display;

use settings_rules::guards::POWERSHELL;
use types::command::Argument;
use types::json::Json;
use types::options::{Amount, Options, ThinkingConfig, Tools};

use super::delivery::{Channel, Deliveries};
use super::{Host, MINIMUM_CLI, Mode, Refusal, filled, skills};

const FIXED: [&str; 5] = ["--output-format", "stream-json", "--verbose", "--input-format", "stream-json"];
const SCRIPT_EXTENSIONS: [&str; 5] = [".js", ".mjs", ".ts", ".tsx", ".jsx"];
/// Linux takes 128 KiB in one argument, and Windows 32,767 characters in all.
fn max_argument_bytes() -> usize {
    if types::os() == "windows" { 8_000 } else { 128 * 1024 - 64 }
}

/// The program and its arguments.
pub fn command_line(
    options: &Options,
    host: &Host,
    deliveries: &Deliveries,
    removes_powershell: bool,
) -> Result<(String, Vec<Argument>), Refusal> {
    let cli = filled(&options.path_to_claude_code_executable).unwrap_or(&host.cli);
    let mut line = Line(Vec::new());
    options.executable_args.iter().flatten().for_each(|argument| line.push(&**argument));
    let program = if SCRIPT_EXTENSIONS.iter().any(|extension| cli.ends_with(extension)) {
        line.push(cli);
        filled(&options.executable).or(filled(&host.runtime)).unwrap_or("node")
    } else {
        cli
    };
    FIXED.into_iter().for_each(|argument| line.push(argument));
    line.add_model(options, deliveries);
    line.add_permissions(options, removes_powershell)?;
    line.add_configuration(options, deliveries);
    line.add_session(options);
    line.add_reporting(options, host);
    line.switch("await-claim", Some(host.mode == Mode::Prewarm));
    line.add_extras(options, deliveries);
    Ok((program.into(), line.0))
}

/// What to do, if the CLI's stderr says that it doesn't know a flag.
pub fn advice_on(stderr: &str) -> Option<String> {
    stderr.contains("error: unknown option '--").then(|| {
        format!(
            "This Claude Code is too old, or a flag in extraArgs is misspelt. The SDK needs {MINIMUM_CLI} or later, \
             and some options a newer one still"
        )
    })
}

pub fn fits_argv(text: &str) -> bool {
    text.len() <= max_argument_bytes()
}

/// Whether the app passes this flag itself.
pub fn has_flag(options: &Options, flag: &str) -> bool {
    let names_flag = |argument: &str| argument.split('=').next() == Some(flag);
    options.extra_args.iter().flatten().any(|(name, _)| names_flag(name))
        || texts(&options.executable_args).filter_map(|argument| argument.strip_prefix("--")).any(names_flag)
}

struct Line(Vec<Argument>);

impl Line {
    fn push(&mut self, argument: impl Into<String>) {
        self.0.push(Argument::Text(argument.into()));
    }

    fn switch(&mut self, flag: &str, on: Option<bool>) {
        if on == Some(true) {
            self.push(format!("--{flag}"));
        }
    }

    /// As one argument, so that a value is never taken for a flag.
    fn value(&mut self, flag: &str, value: Option<impl Display>) {
        if let Some(value) = value {
            self.push(format!("--{flag}={value}"));
        }
    }

    /// As two arguments where that is safe, since apps' wrappers look for these flags that way.
    fn pair(&mut self, flag: &str, value: Argument) {
        match value {
            Argument::Text(text) if text.len() > 1 && text.starts_with('-') => self.value(flag, Some(text)),
            value => self.0.extend([Argument::Text(format!("--{flag}")), value]),
        }
    }

    fn deliver(&mut self, flag: &str, channel: &Channel) {
        if let Channel::Flag(value) = channel {
            self.pair(flag, value.clone());
        }
    }

    /// The CLI adds up the repeats of such a flag, so a list that is too long for one argument takes several.
    fn rules<'a>(&mut self, flag: &str, rules: impl Iterator<Item = &'a str>) {
        let mut bytes = 0;
        let rules = Vec::from_iter(rules);
        let fits = |previous: &&str, next: &&str| {
            bytes += previous.len() + 1;
            let fits = bytes + next.len() <= max_argument_bytes();
            bytes *= usize::from(fits);
            fits
        };
        rules.chunk_by(fits).for_each(|part| self.value(flag, Some(part.join(","))));
    }

    fn add_model(&mut self, options: &Options, deliveries: &Deliveries) {
        let (mode, budget, display) = match (&options.thinking, options.max_thinking_tokens) {
            (Some(ThinkingConfig::Adaptive(thinking)), _) => {
                (Some("adaptive"), None, filled(&thinking.display))
            }
            (Some(ThinkingConfig::Enabled(thinking)), _) => {
                let budget = thinking.budget_tokens;
                (budget.is_none().then_some("adaptive"), budget, filled(&thinking.display))
            }
            (Some(ThinkingConfig::Disabled(_)), _) | (None, Some(Amount(0.0))) => {
                (Some("disabled"), None, None)
            }
            (None, budget) => (None, budget, None),
        };
        self.value("thinking", mode);
        self.value("max-thinking-tokens", budget);
        self.value("thinking-display", display);
        self.value("effort", options.effort.as_ref().map(|it| &it.0).filter(|it| !it.is_empty()));
        self.value("max-turns", options.max_turns.filter(|turns| turns.0 > 0.0));
        self.value("max-budget-usd", options.max_budget_usd);
        self.value("task-budget", options.task_budget.as_ref().map(|budget| budget.total));
        self.value("model", filled(&options.model));
        self.value("fallback-model", filled(&options.fallback_model));
        self.value("agent", filled(&options.agent));
        self.value("betas", list(options.betas.iter().flatten().map(|beta| &*beta.0)));
        // The request has the schema too, and is enough alone.
        self.value(
            "json-schema",
            deliveries.schema.as_ref().map(Json::to_string).filter(|json| fits_argv(json)),
        );
    }

    fn add_permissions(&mut self, options: &Options, removes_powershell: bool) -> Result<(), Refusal> {
        let prompt_tool =
            options.can_use_tool.map(|_| "stdio").or(filled(&options.permission_prompt_tool_name));
        self.value("permission-prompt-tool", prompt_tool);
        self.value("permission-prompts", filled(&options.permission_prompts));
        self.value("permission-mode", filled(&options.permission_mode));
        self.switch("allow-dangerously-skip-permissions", options.allow_dangerously_skip_permissions);

        let skill_rules = options.skills.as_ref().map(skills::rules).transpose()?.unwrap_or_default();
        let given = HashSet::<&str>::from_iter(texts(&options.allowed_tools));
        let added = skill_rules.iter().map(String::as_str).filter(|rule| !given.contains(rule));
        self.rules("allowedTools", texts(&options.allowed_tools).chain(added));
        self.rules(
            "disallowedTools",
            texts(&options.disallowed_tools).chain(removes_powershell.then_some(POWERSHELL)),
        );
        let tools = options.tools.as_ref().map(|tools| match tools {
            Tools::Named(names) => names.join(","),
            Tools::Preset(_) => "default".into(),
        });
        self.value("tools", tools);
        texts(&options.additional_directories).for_each(|folder| self.value("add-dir", Some(folder)));
        Ok(())
    }

    fn add_configuration(&mut self, options: &Options, deliveries: &Deliveries) {
        let sources = options.setting_sources.as_ref();
        let sources =
            sources.map(|sources| list(sources.iter().map(|source| &*source.0)).unwrap_or_default());
        self.value("setting-sources", sources);
        self.value("project-config-root", options.project_config_root.as_deref());
        self.deliver("mcp-config", &deliveries.mcp_servers);
        self.switch("strict-mcp-config", options.strict_mcp_config);
        if deliveries.plugins.is_none() {
            for plugin in options.plugins.iter().flatten() {
                let flag =
                    if plugin.skip_mcp_discovery == Some(true) { "plugin-dir-no-mcp" } else { "plugin-dir" };
                self.value(flag, Some(&*plugin.path));
            }
        }
        let requested = [
            deliveries.plugins.as_deref(),
            deliveries.mcp_servers.in_request(),
            deliveries.settings.in_request(),
        ];
        self.switch("await-initialize", Some(requested.iter().any(Option::is_some)));
        self.value("initialize-fields", deliveries.settings.in_request().map(|_| "settings"));
        if let Some(managed) = &deliveries.managed_settings {
            self.pair("managed-settings", Argument::Text(managed.clone()));
        }
    }

    fn add_session(&mut self, options: &Options) {
        // With a store, the latest session is looked up there and resumed by its id.
        self.switch("continue", options.r#continue.filter(|_| options.session_store.is_none()));
        self.value("resume", filled(&options.resume));
        self.switch("fork-session", options.fork_session);
        self.value("resume-session-at", filled(&options.resume_session_at));
        self.value("resume-drops-turn", options.resume_drops_turn.as_deref());
        self.value("session-id", filled(&options.session_id));
        self.switch("no-session-persistence", options.persist_session.map(|persists| !persists));
        self.switch("session-mirror", Some(options.session_store.is_some()));
    }

    fn add_reporting(&mut self, options: &Options, host: &Host) {
        self.switch("include-hook-events", options.include_hook_events);
        self.switch("include-partial-messages", options.include_partial_messages);
        let file = filled(&options.debug_file);
        self.switch("debug", options.debug.filter(|_| file.is_none()));
        let ours = filled(&host.debug_file).filter(|_| options.spawn_claude_code_process.is_none());
        self.value("debug-file", file.or(ours));
    }

    fn add_extras(&mut self, options: &Options, deliveries: &Deliveries) {
        // Its settings are among the deliveries.
        for (flag, value) in options.extra_args.iter().flatten().filter(|(flag, _)| *flag != "settings") {
            match value {
                Some(value) => self.pair(flag, Argument::Text(value.0.clone())),
                None => self.switch(flag, Some(true)),
            }
        }
        self.deliver("settings", &deliveries.settings);
    }
}

fn texts(list: &Option<Vec<String>>) -> impl Iterator<Item = &str> {
    list.iter().flatten().map(|text| &**text)
}

/// The items with commas between them, if there are any.
fn list<'a>(items: impl Iterator<Item = &'a str>) -> Option<String> {
    let items = Vec::from_iter(items);
    (!items.is_empty()).then(|| items.join(","))
}
