//! Checks what is given to a CLI that is already running, as the same things are checked at a launch.
//!
//! Each function reads a property of the app's first object, and gives what is to be sent in its place.

use serde::Serialize;
use settings_rules::guards::{GUARD_KEYS, near_miss, resembles};
use types::json::{self, Json, Object};
use types::options::{ClaimOptions, Dictionary, McpServerConfig};

use super::environment::is_on;
use super::guards::Checker;
use super::read::{AppObjects, Reader, keys_of};
use super::settings::Origin;
use super::{Refusal, Warning};

/// The folder's SessionStart hooks would run before these took effect.
const HOOK_SETTINGS: [&str; 5] =
    ["hooks", "disableAllHooks", "allowManagedHooksOnly", "allowedHttpHookUrls", "httpHookAllowedEnvVars"];

pub struct Checked {
    pub json: String,
    pub warnings: Vec<Warning>,
}

impl Checked {
    fn new(value: &impl Serialize, reader: Reader, checker: Checker) -> Self {
        let warnings = reader.into_warnings().into_iter().chain(checker.warnings).collect();
        Self { json: json::raw(value).get().into(), warnings }
    }
}

/// The `settings` of `applyFlagSettings()`.
pub fn settings(objects: &dyn AppObjects) -> Result<Checked, Refusal> {
    let (reader, mut checker) = (Reader::new(objects), Checker::default());
    let mut settings: Object = reader.read("settings")?;
    check_settings(&mut checker, &mut settings, "settings")?;
    Ok(Checked::new(&Json::Object(settings), reader, checker))
}

/// The `servers` of `setMcpServers()`. It gives those that run outside the app.
pub fn servers(objects: &dyn AppObjects) -> Result<Checked, Refusal> {
    let (reader, mut checker) = (Reader::new(objects), Checker::default());
    let mut servers: Dictionary<McpServerConfig> = reader.read("servers")?;
    checker.servers("servers", &servers)?;
    servers.0.retain(|_, server| !server.is_in_process());
    Ok(Checked::new(&servers, reader, checker))
}

/// The `options` of `claim()`. It gives their `settings` and `agents`.
pub fn claim(objects: &dyn AppObjects) -> Result<Checked, Refusal> {
    let (reader, mut checker) = (Reader::new(objects), Checker::default());
    let is_guard = |key: &str| near_miss(key, GUARD_KEYS).is_some() || resembles(key, GUARD_KEYS).is_some();
    let own = keys_of::<ClaimOptions>();
    if let Some(key) =
        reader.keys("options")?.iter().find(|key| near_miss(key, own).is_none() && is_guard(key))
    {
        return Err(Refusal::at(
            format_args!("options.{key}"),
            "comes too late in claim(): give it to prewarm()",
        ));
    }
    let ClaimOptions { cwd, mut settings, agents, .. } = reader.read("options")?;
    if cwd.is_empty() {
        return Err(Refusal::at("options.cwd", "can't be empty"));
    }
    if let Some(settings) = &mut settings {
        if let Some(key) = HOOK_SETTINGS.iter().find(|key| settings.contains_key(key.as_bytes())) {
            return Err(Refusal::Conflict(format!(
                "SpareProcess.claim(): hook settings ({key}) cannot be applied at claim. Give them to prewarm()"
            )));
        }
        check_settings(&mut checker, settings, "options.settings")?;
    }
    agents.iter().try_for_each(|agents| checker.agents(agents))?;

    let parts = [("settings", json::raw(&settings.map(Json::Object))), ("agents", json::raw(&agents))];
    let parts = json::RawObject::from_iter(parts.map(|(key, part)| (key.into(), part)));
    let mut checked = Checked::new(&parts, reader, checker);
    // Most such keys are options of `query()`.
    for Warning { message, .. } in checked.warnings.iter_mut().filter(|it| it.code == Warning::UNKNOWN) {
        *message = format!("SpareProcess.claim(): {message}. An option that a claim lacks goes to prewarm()");
    }
    Ok(checked)
}

fn check_settings(checker: &mut Checker, settings: &mut Object, name: &'static str) -> Result<(), Refusal> {
    let bare = settings.get("env".as_bytes()).and_then(|env| env.get("CLAUDE_CODE_SIMPLE"));
    if bare.is_some_and(|value| is_on(value.to_string().trim_matches('"'))) {
        let place = format_args!("{name}.env.CLAUDE_CODE_SIMPLE");
        return Err(Refusal::at(place, "would switch off the session's hooks: set it at the start, in env"));
    }
    checker.settings(settings, Origin::Later(name)).map(drop)
}
