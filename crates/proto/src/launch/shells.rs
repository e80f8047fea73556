//! Works out whether guards on Bash have overlooked the PowerShell tool, which the agent then may not use.

use serde_json::Value;
use settings_rules::guards::{Shells, split_rules};
use settings_rules::lost::Loaded;
use types::json::{Json, Object};
use types::options::{Options, Tools};

use super::environment::{Variables, is_on};
use super::settings::parsed;

/// Turns the tool on, on any platform.
const SWITCH: &str = "CLAUDE_CODE_USE_POWERSHELL_TOOL";

#[derive(Clone, Copy, Debug, Default)]
pub struct PowerShell {
    /// Whether the CLI may offer the tool. It does not say before the first turn.
    may_be_on: bool,
    /// Whether the command line takes the tool away.
    pub(super) is_removed: bool,
    named: Shells,
}

impl PowerShell {
    pub(super) fn of(options: &Options, inline: &Object, env: &Variables) -> Self {
        let may_be_on = types::os() == "windows" || env.get(SWITCH).is_some_and(is_on);
        let named = named(options, inline);
        Self { may_be_on, is_removed: may_be_on && named.overlooks_powershell(), named }
    }

    pub fn note_settings(&mut self, loaded: Loaded) {
        self.may_be_on |= loaded.effective()["env"][SWITCH].as_str().is_some_and(is_on);
    }

    /// Whether the launch has left it to the settings to say if the agent may use it.
    pub fn is_undecided(self) -> bool {
        self.may_be_on && !self.is_removed && !self.named.powershell
    }

    /// Whether it gets round a guard on Bash, under the settings that the CLI has loaded.
    pub fn evades_guard(self, loaded: Loaded) -> bool {
        let shells = |settings: &Value| settings.as_object().map(Shells::in_settings).unwrap_or_default();
        // A rule for PowerShell in one file does not speak for the author of another. The app's speaks for all.
        let has_rule = shells(loaded.source("flagSettings")).powershell
            && loaded.effective()["allowManagedPermissionRulesOnly"] != true;
        self.is_undecided()
            && !has_rule
            && (self.named.bash || loaded.sources().any(|settings| shells(settings).overlooks_powershell()))
    }
}

/// The shells that the options guard. PowerShell also counts if they ask for it by name.
fn named(options: &Options, inline: &Object) -> Shells {
    let flags = |names: &'static [&str]| {
        let given = options.extra_args.iter().flatten().filter(|(flag, _)| names.contains(&flag.as_str()));
        given.filter_map(|(_, value)| Some(&value.as_ref()?.0))
    };
    let in_list = |entry: &String| split_rules(entry).into_iter().flatten().map(Shells::in_rule).collect();

    let agents = options.agents.iter().flat_map(|agents| agents.values());
    let denied = agents.map(|agent| &agent.disallowed_tools).chain([&options.disallowed_tools]);
    let denied = denied.flatten().flatten().chain(flags(&["disallowedTools", "disallowed-tools"]));
    let hooks = options.hooks.iter().flat_map(|hooks| hooks.iter()).flat_map(|(event, matchers)| {
        matchers.iter().filter_map(|it| Some(Shells::in_matcher(event, it.matcher.as_ref()?)))
    });
    let settings = options.managed_settings.iter().chain([inline]);
    let settings = settings.map(|it| Shells::in_settings(&parsed(&Json::Object(it.clone()).to_string())));

    let tools = if let Some(Tools::Named(names)) = &options.tools { &names[..] } else { &[] };
    let wanted = tools.iter().chain(options.allowed_tools.iter().flatten());
    let wanted = wanted.chain(flags(&["tools", "allowedTools", "allowed-tools"]));
    let wanted = wanted.map(in_list).map(|shells| Shells { bash: false, ..shells });
    denied.map(in_list).chain(hooks).chain(settings).chain(wanted).collect()
}
