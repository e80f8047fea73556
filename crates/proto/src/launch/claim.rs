//! Checks the options of a claim as those of a launch are checked.

use types::options::ClaimOptions;

use super::read::{Reader, Source};
use super::settings_check::{Origin, check_spelling};
use super::{Refusal, Warning};

/// The folder's SessionStart hooks would run before these took effect.
const HOOK_SETTINGS: [&str; 5] =
    ["hooks", "disableAllHooks", "allowManagedHooksOnly", "allowedHttpHookUrls", "httpHookAllowedEnvVars"];

/// Checks the `options` of the source's first object.
pub fn check(source: &dyn Source) -> Result<Vec<Warning>, Refusal> {
    let reader = Reader::new(source);
    let options: ClaimOptions = reader.read("options")?;
    if options.cwd.is_empty() {
        return Err(Refusal::Invalid("options.cwd can't be empty".into()));
    }
    let mut keys = options.settings.iter().flat_map(|settings| settings.keys()).map(|key| key.lossy());
    if let Some(key) = keys.find(|key| HOOK_SETTINGS.contains(&&**key)) {
        return Err(Refusal::Conflict(format!(
            "SpareProcess.claim(): hook settings ({key}) cannot be applied at claim. Give them to prewarm()"
        )));
    }
    // Most such keys are options of `query()`, which come too late here.
    let advise = |Warning { code, message }| Warning {
        code,
        message: format!("SpareProcess.claim(): {message}. An option that a claim lacks goes to prewarm()"),
    };
    let mut warnings = reader.into_warnings().into_iter().map(advise).collect();
    // The CLI refuses a claim with a wrong value, but passes over a wrong name.
    if let Some(settings) = &options.settings {
        check_spelling(settings, Origin::Settings, &mut warnings)?;
    }
    Ok(warnings)
}
