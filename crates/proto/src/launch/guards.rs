//! Refuses options that ask for a guard which the CLI would accept, and then not apply.

use settings_rules::guards::{dead_matcher, dead_rule, deciding_hooks, slips, split_rules};
use types::hook_event::HookEvent;
use types::json::Json;
use types::options::{
    AgentDefinition, AgentEffort, AgentMcpServerSpec, Dictionary, McpServerConfig, Options,
};
use types::permission_mode::PermissionMode;

use super::environment::{Variables, is_on};
use super::read::property;
use super::settings::parsed;
use super::{Refusal, Warning, keys};

/// What the checks share.
#[derive(Default)]
pub struct Checker<'a> {
    /// The names of the MCP servers in the options.
    pub servers: Vec<&'a str>,
    /// Whether the CLI may be newer than ours, and so take values that we don't know. Its own verdict then counts.
    pub may_be_newer_cli: bool,
    pub warnings: Vec<Warning>,
}

impl Checker<'_> {
    pub fn options(&mut self, options: &Options) -> Result<(), Refusal> {
        self.deny_rules("options.disallowedTools", options.disallowed_tools.as_deref().unwrap_or_default())?;
        for (flag, value) in options.extra_args.iter().flatten() {
            if let ("disallowedTools" | "disallowed-tools", Some(rules)) = (flag.as_str(), value) {
                self.deny_rules(&property("options.extraArgs", flag), std::slice::from_ref(&rules.0))?;
            }
        }
        self.hooks(options)?;
        options.mcp_servers.iter().try_for_each(|servers| self.servers("options.mcpServers", servers))?;
        let Some(agents) = &options.agents else { return Ok(()) };
        self.agents(agents)?;
        let names = Vec::from_iter(agents.keys());
        let agent = options.agent.as_deref().filter(|agent| !agents.contains_key(*agent));
        match agent.and_then(|agent| settings_rules::guards::near_miss(agent, &names)) {
            Some(meant) => {
                Err(Refusal::at("options.agent", format!("names no key of agents: write '{meant}'")))
            }
            None => Ok(()),
        }
    }

    fn deny_rules(&self, place: &str, entries: &[String]) -> Result<(), Refusal> {
        let mut rules = Vec::new();
        for entry in entries {
            rules.extend(split_rules(entry).map_err(|reason| Refusal::at(place, reason))?);
        }
        dead_rule(&rules, &self.servers).map_or(Ok(()), |(_, reason)| Err(Refusal::at(place, reason)))
    }

    fn hooks(&mut self, options: &Options) -> Result<(), Refusal> {
        for (event, matchers) in options.hooks.iter().flat_map(|hooks| hooks.iter()) {
            let place = property("options.hooks", event);
            if !HookEvent::NAMES.contains(&event.as_str()) {
                let value = || matchers.is_empty().then_some(Json::Null);
                self.warnings.push(keys::judge(&place, event, HookEvent::NAMES, value)?);
            }
            for (index, entry) in matchers.iter().enumerate().filter(|_| HookEvent::matches_tools(event)) {
                let dead = entry.matcher.as_ref().and_then(|matcher| dead_matcher(matcher, &self.servers));
                let Some(reason) = dead else { continue };
                let refusal = Refusal::at(format_args!("{place}[{index}].matcher"), reason);
                if HookEvent::decides(event) {
                    return Err(refusal);
                }
                self.warnings.push(Warning::ignored(refusal.to_string()));
            }
        }
        Ok(())
    }

    pub fn servers(&mut self, place: &str, servers: &Dictionary<McpServerConfig>) -> Result<(), Refusal> {
        for (name, server) in servers.iter() {
            let Some((other, known)) = server.other_keys() else { continue };
            let place = property(place, name);
            let policies = other.get("tools").map_or(&[][..], Json::items);
            if policies.iter().any(|policy| policy.get("permission_policy").is_some()) {
                let reason =
                    format!("has no effect on a stdio server: put mcp__{name}__TOOL in disallowedTools");
                return Err(Refusal::at(format_args!("{place}.tools"), reason));
            }
            self.other_keys(&place, other, known)?;
        }
        Ok(())
    }

    pub fn agents(&mut self, agents: &Dictionary<AgentDefinition>) -> Result<(), Refusal> {
        agents.iter().try_for_each(|(name, agent)| self.agent(&property("options.agents", name), name, agent))
    }

    fn agent(&mut self, place: &str, name: &str, agent: &AgentDefinition) -> Result<(), Refusal> {
        self.other_keys(place, &agent.other, AgentDefinition::KEYS)?;
        if let Some(fault) = why_dropped(name, agent).filter(|_| !self.may_be_newer_cli) {
            return Err(Refusal::Invalid(format!(
                "{place}{fault}, or Claude Code drops the agent and its limits"
            )));
        }
        let denied = agent.disallowed_tools.as_deref().unwrap_or_default();
        self.deny_rules(&format!("{place}.disallowedTools"), denied)?;
        if let Some((tool, rule)) = narrowed_tool(agent.tools.as_deref().unwrap_or_default()) {
            let reason = format!(
                "has {rule:?}, which gives the agent all of {tool}: write '{tool}', and limit it with permission rules"
            );
            return Err(Refusal::at(format_args!("{place}.tools"), reason));
        }
        let hooks = agent.other.get("hooks").map(|hooks| Json::from_iter([("hooks", hooks.clone())]));
        if let Some(slip) = hooks.and_then(|hooks| slips(&parsed(&hooks.to_string())).pop()) {
            return Err(Refusal::at(format_args!("{place}.{}", slip.key), slip.reason));
        }
        for (index, spec) in agent.mcp_servers.iter().flatten().enumerate() {
            let AgentMcpServerSpec::Servers(servers) = spec else { continue };
            let place = format!("{place}.mcpServers[{index}]");
            if let Some((name, _)) = servers.iter().find(|(_, server)| server.is_in_process()) {
                return Err(Refusal::at(property(&place, name), AgentMcpServerSpec::IN_PROCESS));
            }
            self.servers(&place, servers)?;
        }
        Ok(())
    }

    fn other_keys(&mut self, place: &str, other: &Dictionary<Json>, known: &[&str]) -> Result<(), Refusal> {
        for (key, value) in other.iter().filter(|(key, _)| !known.contains(&key.as_str())) {
            self.warnings.push(keys::judge(property(place, key), key, known, || Some(value.clone()))?);
        }
        Ok(())
    }
}

/// The first entry such as `Bash(git:*)`, and its tool. In an agent's `tools`, only Agent's argument counts.
fn narrowed_tool(tools: &[String]) -> Option<(&str, &String)> {
    let narrowed = tools.iter().filter(|rule| !rule.ends_with("(*)"));
    let mut narrowed = narrowed.filter_map(|rule| Some((rule.split_once('(')?.0, rule)));
    narrowed.find(|(tool, _)| !["Agent", "Task"].contains(tool) && !tools.iter().any(|whole| whole == tool))
}

/// What the CLI would drop this agent for, in words that follow the agent's place.
fn why_dropped(name: &str, agent: &AgentDefinition) -> Option<&'static str> {
    let is_none_of =
        |value: &Option<String>, known: &[&str]| value.as_deref().is_some_and(|it| !known.contains(&it));
    let is_below = |value: Option<f64>, least| value.is_some_and(|it| it < least || it.fract() != 0.0);
    let has_bad_effort = match &agent.effort {
        Some(AgentEffort::Level(level)) => {
            !["low", "medium", "high", "xhigh", "max"].contains(&level.as_str())
        }
        Some(AgentEffort::Number(number)) => number.fract() != 0.0,
        None => false,
    };
    let faults = [
        (name.starts_with('-'), " must have a name that does not start with -"),
        (agent.description.is_empty(), ".description must not be empty"),
        (agent.model.as_ref().is_some_and(|model| model.trim().is_empty()), ".model must not be empty"),
        (
            is_none_of(&agent.memory, &["user", "project", "local"]),
            ".memory must be 'user', 'project' or 'local'",
        ),
        (
            is_none_of(&agent.permission_mode, &[PermissionMode::NAMES, &["manual"]].concat()),
            ".permissionMode must be a permission mode, such as 'default' or 'plan'",
        ),
        (has_bad_effort, ".effort must be 'low', 'medium', 'high', 'xhigh', 'max' or a whole number"),
        (is_below(agent.max_turns, 1.0), ".maxTurns must be a whole number, 1 or more"),
        (
            is_below(agent.auto_compact_window, 1e5),
            ".autoCompactWindow must be a whole number, 100000 or more",
        ),
    ];
    faults.into_iter().find_map(|(applies, fault)| applies.then_some(fault))
}

/// Refuses a mode in which the CLI would not call the hooks that decide. `settings` are the inline ones.
pub fn check_hooks_are_on(options: &Options, settings: &str, env: &Variables) -> Result<(), Refusal> {
    let settings = parsed(settings);
    let in_settings =
        deciding_hooks(&settings).next().map(|(event, _)| format!("options.settings.hooks.{event}"));
    let mut events = options.hooks.iter().flat_map(|hooks| hooks.iter());
    let in_code = events
        .find(|(event, matchers)| HookEvent::decides(event) && matchers.iter().any(|it| !it.hooks.is_empty()))
        .map(|(event, _)| format!("options.hooks.{event}"));
    // Bare mode silences all hooks, and safe mode those of settings.
    let modes = [
        ("bare", "CLAUDE_CODE_SIMPLE", in_code.or(in_settings.clone())),
        ("safe-mode", "CLAUDE_CODE_SAFE_MODE", in_settings),
    ];
    for (flag, variable, hook) in modes {
        let inline = settings.get("env").and_then(|env| env.get(variable));
        let inline = inline.map(|value| value.to_string().replace('"', ""));
        let switch = if super::arguments::has_flag(options, flag) {
            format!("the flag --{flag}")
        } else if inline.as_deref().or(env.get(variable)).is_some_and(is_on) {
            format!("the variable {variable}")
        } else {
            continue;
        };
        if let Some(hook) = hook {
            return Err(Refusal::Conflict(format!(
                "{hook} cannot be used with {switch}, under which Claude Code never calls it. Remove one of them; \
                 settingSources: [] also keeps the user's configuration out"
            )));
        }
    }
    Ok(())
}
