//! Chooses how the large or secret options reach the CLI: on its command line, in a file, or in `initialize`.

use serde_json::value::RawValue;
use types::command::Argument;
use types::json::{self, Json, Object};
use types::options::{Delivery, Options, OutputFormat};

use super::arguments::{fits_argv, has_flag};
use super::guards::Checker;
use super::settings::{Given, Origin};
use super::{Refusal, credentials, schema};

/// With these flags the CLI does not read its settings from `initialize`.
const FLAGS_AGAINST_INITIALIZE: [&str; 6] = ["sdk-url", "bg", "background", "tmux", "cloud", "remote"];

/// How one option travels.
pub enum Channel {
    Absent,
    Flag(Argument),
    Request(Box<RawValue>),
}

impl Channel {
    pub fn in_request(&self) -> Option<&RawValue> {
        if let Self::Request(json) = self { Some(json) } else { None }
    }
}

pub struct Deliveries {
    pub mcp_servers: Channel,
    pub settings: Channel,
    /// The credential's pins, if they can't go with the settings.
    pub late_settings: Option<Json>,
    /// In JSON. The CLI takes these only as an argument.
    pub managed_settings: Option<String>,
    /// The plugins, if they go in the request.
    pub plugins: Option<Box<RawValue>>,
    pub schema: Option<Json>,
}

impl Deliveries {
    pub fn choose(
        options: &Options,
        given: Given,
        pins: Object,
        checker: &mut Checker,
    ) -> Result<Self, Refusal> {
        let (settings, late) = settings(options, given, pins, checker)?;
        let mut managed = options.managed_settings.clone();
        managed.as_mut().map(|managed| checker.settings(managed, Origin::ManagedSettings)).transpose()?;
        let sends_plugins = options.plugin_delivery == Some(Delivery::Initialize);
        Ok(Self {
            mcp_servers: mcp_servers(options),
            settings,
            late_settings: (!late.is_empty()).then_some(Json::Object(late)),
            managed_settings: managed.map(|managed| Json::Object(managed).to_string()),
            plugins: options.plugins.as_ref().filter(|all| sends_plugins && !all.is_empty()).map(json::raw),
            schema: match &options.output_format {
                Some(OutputFormat::JsonSchema(format)) => Some(schema::in_draft_7(&format.schema)),
                _ => None,
            },
        })
    }
}

/// The app's own spawn may run the CLI where our files are not.
fn can_share_files(options: &Options) -> bool {
    options.spawn_claude_code_process.is_none()
}

fn on_argv(options: &Options, json: String) -> Channel {
    let as_file = !fits_argv(&json) && can_share_files(options);
    Channel::Flag(if as_file { Argument::PrivateFile(json) } else { Argument::Text(json) })
}

fn mcp_servers(options: &Options) -> Channel {
    let all = options.mcp_servers.iter().flat_map(|servers| servers.iter());
    let external = indexmap::IndexMap::<_, _>::from_iter(all.filter(|(_, server)| !server.is_in_process()));
    let (is_empty, servers) = (external.is_empty(), json::raw(&external));
    if is_empty {
        Channel::Absent
    } else if options.mcp_servers_delivery == Some(Delivery::Argv) || has_flag(options, "sdk-url") {
        on_argv(options, format!(r#"{{"mcpServers":{servers}}}"#))
    } else {
        Channel::Request(servers)
    }
}

/// Also gives the pins that could not go with the settings.
fn settings(
    options: &Options,
    given: Given,
    mut pins: Object,
    checker: &mut Checker,
) -> Result<(Channel, Object), Refusal> {
    let has_own_flag = options.executable_args.iter().flatten().any(|it| it.starts_with("--settings"));
    let obstacle = match options.settings_delivery {
        Some(Delivery::Initialize) => has_flag(options, "sdk-url").then_some("sdk-url"),
        _ if has_own_flag => Some("settings"),
        _ => FLAGS_AGAINST_INITIALIZE.into_iter().find(|flag| has_flag(options, flag)),
    };
    let wants_argv = options.settings_delivery == Some(Delivery::Argv);
    let may_request = obstacle.is_none() && !wants_argv;
    let mut settings = match given {
        Given::Inline(settings) => settings,
        Given::Nothing if may_request && !pins.is_empty() => Object::new(),
        Given::Nothing => return Ok((Channel::Absent, pins)),
        Given::Path(path) => return Ok((Channel::Flag(Argument::Text(path)), pins)),
    };
    let origin = if options.sandbox.is_some() { Origin::SettingsAndSandbox } else { Origin::Settings };
    if checker.settings(&mut settings, origin)? && may_request {
        credentials::pin(&mut settings, std::mem::take(&mut pins));
    }
    let settings = Json::Object(settings);
    let channel = match obstacle {
        _ if wants_argv => on_argv(options, settings.to_string()),
        None => Channel::Request(json::raw(&settings)),
        Some(_) if can_share_files(options) => Channel::Flag(Argument::PrivateFile(settings.to_string())),
        Some(flag) => {
            return Err(Refusal::Conflict(format!(
                "With spawnClaudeCodeProcess and --{flag}, inline settings can only go on the command line, which \
                 other users can read. Set settingsDelivery: 'argv' to accept that, or give the path of a file"
            )));
        }
    };
    Ok((channel, pins))
}
