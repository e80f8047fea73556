//! The keys of a settings file, by topic, each with its type and with how the CLI treats it.

mod access;
mod features;
mod hooks;
mod interface;
mod marketplaces;
mod mcp;
mod models;
mod permissions;
mod plugins;
mod rules;
mod session;

pub use hooks::{HookGroup, HookHandler};
pub use rules::RuleParts;

use super::sandbox::{OneOrMore, Sandbox};
use super::shape::{Trait::*, *};

super::exports![Settings];

literals! {
    Disable = "disable";
    Shell = "bash" | "powershell";
    CommandType = "command";
}

const DISABLE: &str = r#""disable""#;

objects! {
    /// The contents of a `settings.json` file, or of the `settings` option.
    pub struct Settings {
        /// The JSON Schema that an editor should check the file against.
        schema as "$schema": Option<String>,
        /// Confines the commands that Bash runs.
        sandbox: Option<Sandbox<OneOrMore>> => [Salvaged],
        ..permissions: permissions::PermissionKeys,
        ..models: models::ModelKeys,
        ..hooks: hooks::HookKeys,
        ..mcp: mcp::McpKeys,
        ..plugins: plugins::PluginKeys,
        ..session: session::SessionKeys,
        ..features: features::FeatureKeys,
        ..access: access::AccessKeys,
        ..interface: interface::InterfaceKeys,
        ..others: AnyKeys,
    }
}
