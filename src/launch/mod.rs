//! From the user's options to what is asked of the CLI: argv, environment and `initialize` request.

use std::collections::HashMap;
use std::time::Duration;

use crate::json::RawObject;
use crate::types::command::Command;

/// All that the options decide about one run of the CLI.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub command: Command,
    /// The body of the request, `subtype` included, less the fields about in-process MCP servers.
    pub initialize: RawObject,
    /// The event of each hook callback, by its id.
    pub hook_events: HashMap<String, String>,
    pub requires: Requirements,
    /// Whether the CLI may call back, so that its input must stay open until the run ends.
    pub two_way: bool,
    pub verbatim_prompts: bool,
    pub limits: Limits,
}

/// What the answer to `initialize` must confirm before the prompt is sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Requirements {
    /// `mcp_servers_applied`
    pub mcp_servers: bool,
    /// `settings_applied`
    pub settings: bool,
    /// `hook_on_failure_supported`
    pub hook_on_failure: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// How long the CLI may take to print its first byte.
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
