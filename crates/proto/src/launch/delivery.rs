//! Chooses how the large or secret options reach the CLI: on its command line, in a file, or in `initialize`.

use types::command::Argument;
use types::json::{Json, Object};
use types::options::{Delivery, Options, OutputFormat, SettingsOption};

use super::conflicts::filled;
use super::settings_check::{self, Origin};
use super::{Host, Refusal, Warning, sandbox};

/// Linux takes 128 KiB in one argument, and Windows 32,767 characters in all.
const MAX_ARGUMENT_BYTES: usize = if cfg!(windows) { 8_000 } else { 128 * 1024 - 64 };

/// With these flags the CLI does not read its settings from `initialize`.
const FLAGS_AGAINST_INITIALIZE: [&str; 6] = ["settings", "bg", "background", "tmux", "cloud", "remote"];

pub enum Route {
    Absent,
    Flag(Argument),
    Request(Json),
}

impl Route {
    pub fn in_request(&self) -> Option<&Json> {
        if let Self::Request(json) = self { Some(json) } else { None }
    }
}

pub struct Deliveries {
    pub mcp_servers: Route,
    pub settings: Route,
    /// In JSON. The CLI takes these only as an argument.
    pub managed_settings: Option<String>,
    /// The plugins, if they go in the request.
    pub plugins: Option<Json>,
    pub schema: Option<Json>,
}

impl Deliveries {
    pub fn choose(options: &Options, host: &Host, warnings: &mut Vec<Warning>) -> Result<Self, Refusal> {
        let plugins = Vec::from_iter(options.plugins.iter().flatten().map(|plugin| plugin.1.clone()));
        let sends_plugins = !plugins.is_empty() && options.plugin_delivery == Some(Delivery::Initialize);
        Ok(Self {
            mcp_servers: mcp_servers(options),
            settings: settings(options, host, warnings)?,
            managed_settings: managed_settings(options, warnings)?,
            plugins: sends_plugins.then_some(Json::Array(plugins)),
            schema: match &options.output_format {
                Some(OutputFormat::JsonSchema(format)) => Some(Json::Object(format.schema.clone())),
                _ => None,
            },
        })
    }
}

pub fn fits_argv(text: &str) -> bool {
    text.len() <= MAX_ARGUMENT_BYTES
}

/// The app's own spawn may run the CLI where our files are not.
fn can_share_files(options: &Options) -> bool {
    options.spawn_claude_code_process.is_none()
}

fn on_argv(options: &Options, json: String) -> Route {
    let as_file = !fits_argv(&json) && can_share_files(options);
    Route::Flag(if as_file { Argument::PrivateFile(json) } else { Argument::Text(json) })
}

/// Whether the app passes this flag itself.
fn has_flag(options: &Options, flag: &str) -> bool {
    let names_flag = |argument: &str| argument.split('=').next() == Some(flag);
    options.extra_args.iter().flatten().any(|(name, _)| names_flag(name))
        || options.executable_args.iter().flatten().filter_map(|arg| arg.strip_prefix("--")).any(names_flag)
}

fn mcp_servers(options: &Options) -> Route {
    let external = options.mcp_servers.iter().flat_map(|servers| &servers.0);
    let external = external.filter(|(_, server)| !server.0.is_in_process());
    let servers = Object::from_iter(external.map(|(name, server)| (name.clone(), server.1.clone())));
    if servers.is_empty() {
        Route::Absent
    } else if options.mcp_servers_delivery == Some(Delivery::Argv) || has_flag(options, "sdk-url") {
        on_argv(options, Json::from_iter([("mcpServers", Json::Object(servers))]).to_string())
    } else {
        Route::Request(Json::Object(servers))
    }
}

fn managed_settings(options: &Options, warnings: &mut Vec<Warning>) -> Result<Option<String>, Refusal> {
    let Some(settings) = &options.managed_settings else { return Ok(None) };
    let text = Json::Object(settings.clone()).to_string();
    settings_check::check(settings, &text, Origin::ManagedSettings, warnings)?;
    Ok(Some(text))
}

/// The settings as they were given.
enum Given {
    Nothing,
    Path(String),
    /// The text is kept if that is what the app gave.
    Inline(Object, Option<String>),
}

impl Given {
    fn parse(text: String, option: &str) -> Result<Self, Refusal> {
        let trimmed = text.trim_matches(|char: char| char.is_whitespace() || char == '\u{FEFF}');
        if !(trimmed.starts_with('{') && trimmed.ends_with('}')) {
            return Ok(if text.is_empty() { Self::Nothing } else { Self::Path(text) });
        }
        match Json::parse(trimmed) {
            Ok(Json::Object(object)) => Ok(Self::Inline(object, Some(text))),
            Ok(_) => unreachable!("JSON that starts with a brace is an object"),
            Err(error) => Err(Refusal::Invalid(format!("Invalid JSON in {option}: {error}"))),
        }
    }

    fn of(options: &Options) -> Result<Self, Refusal> {
        let given = match &options.settings {
            Some(SettingsOption::Inline(object)) => Self::Inline(object.clone(), None),
            Some(SettingsOption::PathOrJson(text)) => Self::parse(text.0.clone(), "options.settings")?,
            None => Self::Nothing,
        };
        let extra = options.extra_args.iter().flatten().find(|(name, _)| name.0 == "settings");
        match (given, extra) {
            // The CLI takes one `--settings`, which must then hold the sandbox too.
            (Self::Nothing, Some((_, Some(extra)))) if options.sandbox.is_some() => {
                Self::parse(extra.into(), "options.extraArgs.settings")
            }
            (given, _) => Ok(given),
        }
    }
}

fn settings(options: &Options, host: &Host, warnings: &mut Vec<Warning>) -> Result<Route, Refusal> {
    let (mut settings, mut text) = match (Given::of(options)?, &options.sandbox) {
        (Given::Nothing, None) => return Ok(Route::Absent),
        (Given::Nothing, Some(_)) => (Object::new(), None),
        (Given::Inline(object, text), _) => (object, text),
        (Given::Path(path), None) => return Ok(Route::Flag(Argument::Text(path))),
        (Given::Path(_), Some(_)) => {
            let message = "sandbox cannot be used with a settings file path: move the sandbox into that file, \
                           or give the settings as an object";
            return Err(Refusal::Conflict(message.into()));
        }
    };
    if let Some(option) = &options.sandbox {
        let folders = sandbox::Folders::new(filled(&host.home), filled(&host.cwd), filled(&options.cwd));
        let block = settings.entry("sandbox".into()).or_insert(Json::Null);
        *block = sandbox::merge(std::mem::replace(block, Json::Null), Json::Object(option.clone()), &folders);
        text = None;
    }
    let text = text.unwrap_or_else(|| Json::Object(settings.clone()).to_string());
    let origin = if options.sandbox.is_some() { Origin::SettingsAndSandbox } else { Origin::Settings };
    settings_check::check(&settings, &text, origin, warnings)?;
    let settings = Json::Object(settings);

    let reads_request = !has_flag(options, "sdk-url");
    match options.settings_delivery {
        Some(Delivery::Initialize) if reads_request => return Ok(Route::Request(settings)),
        Some(Delivery::Argv) => return Ok(on_argv(options, text)),
        _ => {}
    }
    let is_our_cli = filled(&options.path_to_claude_code_executable).is_none();
    let may_request = reads_request && !FLAGS_AGAINST_INITIALIZE.iter().any(|flag| has_flag(options, flag));
    if can_share_files(options) {
        // Another CLI may be too old for the request, and every version reads a file.
        let route = if is_our_cli && may_request {
            Route::Request(settings)
        } else {
            Route::Flag(Argument::PrivateFile(text))
        };
        return Ok(route);
    }
    // The app's spawn may swap our CLI for an older one. Only a secret or sheer size is worth that risk.
    if may_request && (!fits_argv(&text) || is_our_cli && settings.get("env").is_some()) {
        return Ok(Route::Request(settings));
    }
    if reads_request {
        warnings.push(Warning::new(
            "CLAUDE_SDK_SETTINGS_ARGV_DEPRECATED",
            "With spawnClaudeCodeProcess, inline settings are passed as an argument, which other users can see. \
             Set settingsDelivery to 'initialize' (for CLI 2.1.327 and later) to hide them, or to 'argv' to accept that",
        ));
    }
    Ok(Route::Flag(Argument::Text(text)))
}
