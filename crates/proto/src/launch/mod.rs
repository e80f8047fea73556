//! From the user's options to what is asked of the CLI: argv, environment and `initialize` request.

mod arguments;
mod conflicts;
mod credentials;
mod delivery;
mod environment;
mod expected;
mod guards;
mod initialize;
mod keys;
pub mod later;
pub mod read;
mod sandbox;
mod schema;
mod settings;
mod shells;
mod skills;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::fmt::Display;
use std::time::Duration;

use serde::Deserialize;
use types::command::Command;
use types::json::{Json, Object, RawObject};
use types::options::{Amount, Callback, Environment, McpServerConfig, Options};

pub use self::arguments::advice_on;
use self::delivery::Deliveries;
pub use self::environment::is_on;
pub use self::expected::{Expected, SettingsSearch};
use self::guards::Checker;
pub use self::initialize::MONITOR_HOOK;
pub use self::keys::check_parameter;
use self::read::{AppObjects, Reader};
use self::settings::Given;
use self::shells::PowerShell;

/// The oldest CLI that confirms its version, hooks, settings and MCP servers, and lists its settings' errors.
pub const MINIMUM_CLI: &str = "2.1.327";

/// Plans a launch for a JavaScript app, whose first object holds `options` and a [`Host`] as `host`.
pub fn plan(objects: &dyn AppObjects) -> Result<Plan, Refusal> {
    let reader = Reader::new(objects);
    let options = reader.read::<Option<Options>>("options")?.unwrap_or_default();
    let mut plan = plan_options(&options, &reader.read("host")?)?;
    plan.warnings.splice(..0, reader.into_warnings());
    Ok(plan)
}

/// Checks the options, and works out all that is asked of the CLI.
pub fn plan_options(options: &Options, host: &Host) -> Result<Plan, Refusal> {
    conflicts::refuse(options, host.mode)?;
    let mut checker = Checker {
        servers: options.mcp_servers.iter().flat_map(|all| all.keys()).map(String::as_str).collect(),
        may_be_newer_cli: filled(&options.path_to_claude_code_executable).is_some(),
        warnings: conflicts::warnings(options).collect(),
    };
    checker.options(options)?;

    let mut env = environment::for_child(options, host);
    let (mut given, mut none) = (Given::of(options, host)?, Object::new());
    let inline = if let Given::Inline(settings) = &mut given { settings } else { &mut none };
    guards::check_hooks_are_on(options, &Json::Object(inline.clone()).to_string(), &env)?;
    let powershell = PowerShell::of(options, inline, &env);
    let credentials = credentials::settle(options, host, &mut env, inline);
    let pinned = credentials.pinned_variables();
    let deliveries = Deliveries::choose(options, given, credentials.pins, &mut checker)?;

    let hooks = initialize::Hooks::register(options);
    let (program, args) = arguments::command_line(options, host, &deliveries, powershell.is_removed)?;
    let expected = Expected::of(options, &args, &env, deliveries.settings.in_request().is_some(), powershell);
    let limits = Limits::of(options, environment::background_ceiling_ms(&env));
    let command = Command { program, args, env: env.0, cwd: options.cwd.clone(), secret: credentials.secret };
    let launch = Launch {
        initialize: initialize::request(options, &deliveries, &hooks),
        expected,
        late_settings: deliveries.late_settings,
        hook_events: hooks.events,
        two_way: is_two_way(options),
        verbatim_prompts: options.verbatim_prompts == Some(true),
        limits,
        command,
    };
    Ok(Plan { launch, hooks: hooks.callbacks, pinned, warnings: checker.warnings })
}

/// The text of an option, unless it is absent or empty.
fn filled(text: &Option<String>) -> Option<&str> {
    text.as_deref().filter(|text| !text.is_empty())
}

fn is_two_way(options: &Options) -> bool {
    [options.can_use_tool, options.on_elicitation, options.on_user_dialog].iter().any(Option::is_some)
        || options.hooks.as_ref().is_some_and(|hooks| !hooks.0.is_empty())
        || options.mcp_servers.iter().flat_map(|all| all.values()).any(McpServerConfig::is_in_process)
}

pub struct Plan {
    pub launch: Launch,
    /// The app's function for each hook id.
    pub hooks: Vec<(String, Callback)>,
    /// The variables that were added to the inline settings, to keep the app's credential in use.
    pub pinned: Vec<String>,
    pub warnings: Vec<Warning>,
}

/// The facts about the app's process that a plan depends on. They are passed in, so that planning does no I/O.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Host {
    pub mode: Mode,
    /// The CLI to run unless the options name one.
    pub cli: String,
    /// What runs a CLI that is a script. By default, `node`.
    pub runtime: Option<String>,
    /// The process's own environment, which the CLI gets unless the options replace it.
    pub env: Environment,
    /// The current OpenTelemetry context, by header name.
    pub trace: Option<Environment>,
    /// Where the CLI logs when the SDK itself is being debugged.
    pub debug_file: Option<String>,
    /// The home folder and the current one. Only the `sandbox` option needs them.
    pub home: Option<String>,
    pub cwd: Option<String>,
}

/// The function that the app called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[default]
    Query,
    Startup,
    Prewarm,
}

/// Why nothing is launched.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    /// A value that its option does not take.
    #[error("{0}")]
    Invalid(String),
    /// Values that can't be used together.
    #[error("{0}")]
    Conflict(String),
}

impl Refusal {
    fn at(place: impl Display, reason: impl Display) -> Self {
        Self::Invalid(format!("{place} {reason}"))
    }

    fn misspelt(place: impl Display, meant: &str) -> Self {
        Self::at(place, format_args!("is misspelt: write {meant}"))
    }
}

#[derive(Debug, PartialEq)]
pub struct Warning {
    pub code: &'static str,
    pub message: String,
}

impl Warning {
    const UNKNOWN: &str = "CLAUDE_SDK_UNKNOWN_OPTION";

    fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    fn unknown(place: impl Display) -> Self {
        let message = format!("{place} is not known to this version of the SDK, and may have no effect");
        Self::new(Self::UNKNOWN, message)
    }

    fn ignored(message: impl Into<String>) -> Self {
        Self::new("CLAUDE_SDK_SETTING_IGNORED", message)
    }
}

/// All that the options decide about one run of the CLI.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub command: Command,
    /// The body of the request, `subtype` included, less the fields about in-process MCP servers.
    pub initialize: RawObject,
    /// Settings to apply before the first prompt, since they could not go with the others.
    pub late_settings: Option<Json>,
    /// Each hook callback, by its id.
    pub hook_events: HashMap<String, RegisteredHook>,
    pub expected: Expected,
    /// Whether the CLI may call back, so that its input must stay open until the run ends.
    pub two_way: bool,
    pub verbatim_prompts: bool,
    pub limits: Limits,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RegisteredHook {
    pub event: String,
    /// Whether the action is blocked if the callback throws or gives a malformed answer.
    pub blocks_on_failure: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// How long the CLI may take to send its first message.
    pub startup_timeout: Option<Duration>,
    /// How long the CLI may be silent while it, and not the app, has work to do.
    pub idle_timeout: Option<Duration>,
    /// How long input stays open after a result, for work in the background.
    pub background_ceiling: Option<Duration>,
    pub max_message_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            startup_timeout: Some(Duration::from_secs(60)),
            idle_timeout: None,
            background_ceiling: Some(Duration::from_secs(600)),
            max_message_bytes: 256 << 20,
        }
    }
}

impl Limits {
    fn of(options: &Options, background_ceiling_ms: Option<Amount>) -> Self {
        let usual = Self::default();
        // 0 and Infinity are no limit.
        let limit = |Amount(ms)| Duration::try_from_secs_f64(ms / 1000.0).ok().filter(|_| ms > 0.0);
        // The app's own spawn may have an image to pull or a machine to boot.
        let usual_startup = usual.startup_timeout.filter(|_| options.spawn_claude_code_process.is_none());
        Self {
            startup_timeout: options.startup_timeout_ms.map_or(usual_startup, limit),
            idle_timeout: options.idle_timeout_ms.and_then(limit),
            background_ceiling: background_ceiling_ms.map_or(usual.background_ceiling, limit),
            max_message_bytes: options
                .max_message_bytes
                .map_or(usual.max_message_bytes, |bytes| bytes.0 as usize),
        }
    }
}
