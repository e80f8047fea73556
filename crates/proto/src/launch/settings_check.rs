//! Checks inline settings. The CLI says nothing when it ignores one, or all of them for the sake of one.

use types::json::{Json, Object};
use types::resolved_settings::Effect;
use types::settings::Settings;
use types::shape::{Field, Shape, Shaped};

use super::read::near_miss;
use super::{Refusal, Warning};

/// To lose other settings is a nuisance. To lose these frees the agent.
const GUARDS: [&str; 3] = ["permissions", "sandbox", "hooks"];

/// The option that the settings come from.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Settings,
    /// `settings`, with the `sandbox` option merged in.
    SettingsAndSandbox,
    ManagedSettings,
}

impl Origin {
    fn place_of(self, key: &str) -> String {
        let option = match self {
            Self::SettingsAndSandbox if key.split('.').next() == Some("sandbox") => "options",
            Self::Settings | Self::SettingsAndSandbox => "options.settings",
            Self::ManagedSettings => "options.managedSettings",
        };
        if key.is_empty() { option.into() } else { format!("{option}.{key}") }
    }
}

/// `json` is the text of `given`.
pub fn check(given: &Object, json: &str, origin: Origin, warnings: &mut Vec<Warning>) -> Result<(), Refusal> {
    check_spelling(given, origin, warnings)?;
    let has_guards = GUARDS.iter().any(|key| given.contains_key(key.as_bytes()));
    for fault in settings_rules::faults(json, origin == Origin::ManagedSettings) {
        let (place, reason) = (origin.place_of(fault.key.as_deref().unwrap_or_default()), fault.reason);
        let outcome = match fault.effect {
            Effect::SourceIgnored if has_guards => {
                return Err(Refusal::Invalid(format!(
                    "{place} is not valid: {reason}. Claude Code would drop all the inline settings, restrictions included"
                )));
            }
            Effect::SourceIgnored => "makes Claude Code ignore all the inline settings",
            Effect::ValueIgnored => "is ignored",
            Effect::ValueReplaced => "is replaced by the strictest value",
        };
        warnings.push(Warning::new("CLAUDE_SDK_SETTING_IGNORED", format!("{place} {outcome}: {reason}")));
    }
    Ok(())
}

pub fn check_spelling(given: &Object, origin: Origin, warnings: &mut Vec<Warning>) -> Result<(), Refusal> {
    check_names(given, Settings::SHAPE, "", origin, warnings)
}

fn check_names(
    given: &Object,
    shape: &Shape,
    prefix: &str,
    origin: Origin,
    warnings: &mut Vec<Warning>,
) -> Result<(), Refusal> {
    let fields = shape.fields();
    if fields.is_empty() {
        return Ok(());
    }
    let names = Vec::from_iter(fields.iter().copied().map(Field::key));
    for (name, value) in given {
        let key = format!("{prefix}{name}");
        if let Some(index) = names.iter().position(|known| name == known.as_str()) {
            if let Json::Object(inner) = value {
                check_names(inner, fields[index].shape, &format!("{key}."), origin, warnings)?;
            }
        } else if let Some(meant) = near_miss(&name.lossy(), &names) {
            return Err(Refusal::misspelt(origin.place_of(&key), meant));
        } else if shape.keeps_unknown_keys() {
            // Elsewhere, an unknown key is one of the faults.
            warnings.push(Warning::unknown(origin.place_of(&key)));
        }
    }
    Ok(())
}
