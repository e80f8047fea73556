//! From the user's options to what is asked of the CLI: argv, environment and `initialize` request.

mod arguments;
pub mod claim;
mod conflicts;
mod delivery;
mod environment;
mod expected;
mod initialize;
pub mod read;
mod sandbox;
mod settings_check;
mod skills;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::fmt::Display;
use std::time::Duration;

use serde::Deserialize;

pub use self::arguments::advice_on;
use self::delivery::Deliveries;
pub use self::environment::is_on;
pub use self::expected::{Expected, SettingsSearch};
use self::read::{Reader, Source};
use types::command::Command;
use types::json::RawObject;
use types::options::{Amount, Callback, Environment, Options, OsText};

/// The oldest CLI that confirms all that a run needs it to.
pub const MINIMUM_CLI: &str = "2.1.327";

/// Plans a launch from the source's first object, which holds `options` and a [`Host`] as `host`.
pub fn plan(source: &dyn Source) -> Result<Plan, Refusal> {
    let reader = Reader::new(source);
    let options = reader.read::<Option<Options>>("options")?.unwrap_or_default();
    let host: Host = reader.read("host")?;
    let mut warnings = reader.into_warnings();
    conflicts::refuse(&options, host.mode)?;
    warnings.extend(conflicts::warnings(&options));

    let deliveries = Deliveries::choose(&options, &host, &mut warnings)?;
    let hooks = initialize::Hooks::register(&options);
    let (program, args) = arguments::command_line(&options, &host, &deliveries)?;
    let env = environment::for_child(&options, &host);
    let verbatim_prompts = options.verbatim_prompts == Some(true);
    let command = Command { program, args, env, cwd: options.cwd.as_deref().map(Into::into), secret: None };
    let launch = Launch {
        initialize: initialize::request(&options, &deliveries, &hooks),
        expected: Expected::of(&options, &command, deliveries.settings.in_request().is_some()),
        hook_events: hooks.events,
        two_way: is_two_way(&options),
        verbatim_prompts,
        limits: Limits::of(&options, environment::background_ceiling_ms(&command.env)),
        command,
    };
    Ok(Plan { launch, hooks: hooks.callbacks, warnings })
}

fn is_two_way(options: &Options) -> bool {
    [options.can_use_tool, options.on_elicitation, options.on_user_dialog].iter().any(Option::is_some)
        || options.hooks.as_ref().is_some_and(|hooks| !hooks.0.is_empty())
        || options
            .mcp_servers
            .iter()
            .flat_map(|servers| servers.0.values())
            .any(|server| server.0.is_in_process())
}

pub struct Plan {
    pub launch: Launch,
    /// The app's function for each hook id.
    pub hooks: Vec<(String, Callback)>,
    pub warnings: Vec<Warning>,
}

/// What only JavaScript knows about the app's process.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Host {
    mode: Mode,
    /// The CLI to run unless the options name one.
    cli: OsText,
    /// What runs a CLI that is a script.
    runtime: OsText,
    /// `process.env`, unless the options replace it.
    env: Option<Environment>,
    /// The current OpenTelemetry context, by header name.
    trace: Option<Environment>,
    /// Where the CLI logs when the SDK itself is being debugged.
    debug_file: Option<OsText>,
    home: Option<OsText>,
    cwd: Option<OsText>,
}

/// The function that the app called.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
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
    fn misspelt(place: impl Display, meant: &str) -> Self {
        Self::Invalid(format!("{place} is misspelt: write {meant}"))
    }
}

#[derive(Debug, PartialEq)]
pub struct Warning {
    pub code: &'static str,
    pub message: String,
}

impl Warning {
    fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    fn unknown(place: impl Display) -> Self {
        let message = format!("{place} is not known to this version of the SDK, and may have no effect");
        Self::new("CLAUDE_SDK_UNKNOWN_OPTION", message)
    }
}

/// All that the options decide about one run of the CLI.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub command: Command,
    /// The body of the request, `subtype` included, less the fields about in-process MCP servers.
    pub initialize: RawObject,
    /// The event of each hook callback, by its id.
    pub hook_events: HashMap<String, RegisteredHook>,
    pub expected: Expected,
    /// Whether the CLI may call back, so that its input must stay open until the run ends.
    pub two_way: bool,
    pub verbatim_prompts: bool,
    pub limits: Limits,
}

#[derive(Clone, Debug)]
pub struct RegisteredHook {
    pub event: String,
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
