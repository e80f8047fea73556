//! Gathers and checks inline settings. The CLI says nothing when it ignores one, or all of them for the sake of one.

use settings_rules::guards::{deciding_hooks, near_miss, slips, unknown_keys};
use types::hook_event::HookEvent;
use types::json::{Json, Object};
use types::options::{Options, SettingsOption};
use types::resolved_settings::{self, Effect};

use super::guards::Checker;
use super::{Host, Refusal, Warning, filled, sandbox};

/// To lose other settings is a nuisance. To lose these frees the agent.
const GUARD_SECTIONS: [&str; 3] = ["permissions", "sandbox", "hooks"];

/// The `settings` and `sandbox` options together.
pub enum Given {
    Nothing,
    Path(String),
    Inline(Object),
}

impl Given {
    pub fn of(options: &Options, host: &Host) -> Result<Self, Refusal> {
        let given = match &options.settings {
            Some(SettingsOption::Inline(object)) => Self::Inline(object.clone()),
            Some(SettingsOption::PathOrJson(text)) => Self::parse(text, "options.settings")?,
            None => Self::Nothing,
        };
        // The CLI heeds only one `--settings`.
        let extra = options.extra_args.as_ref().and_then(|flags| flags.get("settings")?.as_ref());
        let given = match (given, Self::parse(extra.map_or("", |it| &it.0), "options.extraArgs.settings")?) {
            (Self::Nothing, only) | (only, Self::Nothing) => only,
            (given, Self::Inline(lost)) if !has_guards(&lost) => given,
            _ => {
                let message = "extraArgs.settings cannot be used with settings, which would take its place: \
                               put all the settings in one of them";
                return Err(Refusal::Conflict(message.into()));
            }
        };
        let (mut settings, option) = match (given, &options.sandbox) {
            (given, None) => return Ok(given),
            (Self::Nothing, Some(option)) => (Object::new(), option),
            (Self::Inline(settings), Some(option)) => (settings, option),
            (Self::Path(_), Some(_)) => {
                let message = "sandbox cannot be used with a settings file path: move the sandbox into that file, \
                               or give the settings as an object";
                return Err(Refusal::Conflict(message.into()));
            }
        };
        let folders = sandbox::Folders::new(filled(&host.home), filled(&host.cwd), filled(&options.cwd));
        let block = settings.entry("sandbox".into()).or_insert(Json::Null);
        *block = sandbox::merge(std::mem::replace(block, Json::Null), Json::Object(option.clone()), &folders);
        Ok(Self::Inline(settings))
    }

    fn parse(text: &str, option: &str) -> Result<Self, Refusal> {
        let trimmed = text.trim_matches(|char: char| char.is_whitespace() || char == '\u{FEFF}');
        if !(trimmed.starts_with('{') && trimmed.ends_with('}')) {
            return Ok(if text.is_empty() { Self::Nothing } else { Self::Path(text.into()) });
        }
        match Json::parse(trimmed) {
            Ok(Json::Object(object)) => Ok(Self::Inline(object)),
            Ok(_) => unreachable!("JSON that starts with a brace is an object"),
            Err(error) => Err(Refusal::Invalid(format!("Invalid JSON in {option}: {error}"))),
        }
    }
}

/// Where settings were given.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Settings,
    /// `settings`, with the `sandbox` option merged in.
    SettingsAndSandbox,
    ManagedSettings,
    /// To a CLI that is running, under this name. It refuses them itself if one is invalid.
    Later(&'static str),
}

impl Origin {
    fn place_of(self, key: &str) -> String {
        let option = match self {
            Self::SettingsAndSandbox if key.split('.').next() == Some("sandbox") => "options",
            Self::Settings | Self::SettingsAndSandbox => "options.settings",
            Self::ManagedSettings => "options.managedSettings",
            Self::Later(name) => name,
        };
        if key.is_empty() { option.into() } else { format!("{option}.{key}") }
    }
}

impl Checker<'_> {
    /// Also makes a sandbox fail where it is unavailable. Returns whether the CLI should take the settings at all.
    pub fn settings(&mut self, given: &mut Object, origin: Origin) -> Result<bool, Refusal> {
        if let Some(Json::Object(sandbox)) = given.get_mut("sandbox".as_bytes())
            && sandbox.get("enabled".as_bytes()) == Some(&Json::Bool(true))
        {
            sandbox.entry("failIfUnavailable".into()).or_insert(Json::Bool(true));
        }
        let is_later = matches!(origin, Origin::Later(_));
        // There, `null` clears a setting.
        let set = given.clone().into_iter().filter(|(_, value)| !is_later || *value != Json::Null);
        let json = Json::from_iter(set).to_string();
        let settings = parsed(&json);

        let unknown = unknown_keys(&settings);
        if let Some((key, meant)) =
            unknown.iter().find_map(|key| Some((key, near_miss(key.name, &key.known)?)))
        {
            return Err(Refusal::misspelt(origin.place_of(&key.path), meant));
        }
        if let Some(slip) = slips(&settings).into_iter().next() {
            return Err(Refusal::at(origin.place_of(&slip.key), slip.reason));
        }
        // A key that the CLI does not keep is among the faults below.
        let kept = unknown.iter().filter(|key| key.is_kept);
        self.warnings.extend(kept.map(|key| Warning::unknown(origin.place_of(&key.path))));

        let mut is_taken = true;
        for fault in settings_rules::faults(&json, origin == Origin::ManagedSettings) {
            let key = fault.key.as_deref().unwrap_or_default();
            let (place, reason) = (origin.place_of(key), fault.reason);
            let is_guard =
                is_restriction(key) || key == "hooks" && deciding_hooks(&settings).next().is_some();
            let outcome = match fault.effect {
                Effect::SourceIgnored if is_later => continue,
                Effect::SourceIgnored if (is_guard || has_guards(given)) && !self.may_be_newer_cli => {
                    let loss = "Claude Code would drop all the inline settings, restrictions included";
                    return Err(Refusal::at(place, format!("is not valid: {reason}. {loss}")));
                }
                Effect::ValueIgnored if is_guard && !unknown.iter().any(|unknown| unknown.path == key) => {
                    return Err(Refusal::at(place, format!("would not be in force: {reason}")));
                }
                Effect::SourceIgnored => "makes Claude Code ignore all the inline settings",
                Effect::ValueIgnored => "is ignored",
                Effect::ValueReplaced => "is replaced by the strictest value",
            };
            is_taken &= fault.effect != Effect::SourceIgnored;
            self.warnings.push(Warning::ignored(format!("{place} {outcome}: {reason}")));
        }
        Ok(is_taken)
    }
}

/// Settings as the rules about them take them. What they can't parse is one of their faults.
pub fn parsed(json: &str) -> resolved_settings::Object {
    match settings_rules::parse::text(json) {
        Ok(serde_json::Value::Object(settings)) => settings,
        _ => resolved_settings::Object::new(),
    }
}

fn has_guards(settings: &Object) -> bool {
    GUARD_SECTIONS.iter().any(|key| settings.contains_key(key.as_bytes()))
}

/// Whether the agent is freer without the value at this path.
fn is_restriction(path: &str) -> bool {
    let restricts = |key: &str| key.starts_with("den") || key == "credentials" || HookEvent::decides(key);
    // A host that is not asked about stays closed, and so does a server whose allowance is lost.
    path == "allowedMcpServers"
        || path
            .split(['.', '['])
            .any(|key| restricts(key) || key == "ask" && !path.starts_with("sandbox.network"))
}
