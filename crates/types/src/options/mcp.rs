//! How to reach an MCP server.
#![expect(dead_code, reason = "checked, then sent as given")]

use serde::Deserialize;

use super::values::{Callback, Dictionary, Live, Partly};
use crate::json::Text;

crate::exports![
    McpServerConfig,
    McpServerConfigForProcessTransport,
    McpStdioServerConfig,
    McpSSEServerConfig,
    McpHttpServerConfig,
    McpSdkServerConfig,
    McpSdkServerConfigWithInstance,
    McpServerToolPolicy,
];

/// An MCP server: a program, a URL, or a server in this process.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(untagged))]
pub enum McpServerConfig {
    #[serde(rename = "{ type?: 'stdio', command }")]
    Stdio(McpStdioServerConfig),
    #[serde(rename = "{ type: 'sse', url }")]
    Sse(McpSSEServerConfig),
    #[serde(rename = "{ type: 'http', url }")]
    Http(McpHttpServerConfig),
    #[serde(rename = "{ type: 'sdk', instance }")]
    Sdk(#[cfg_attr(test, ts(as = "McpSdkServerConfigWithInstance"))] McpSdkServerConfig),
    #[serde(rename = "an object of another type")]
    #[cfg_attr(test, ts(skip))]
    Other(Partly<OtherTransport>),
}

impl McpServerConfig {
    pub fn is_in_process(&self) -> bool {
        matches!(self, Self::Sdk(server) if server.instance.is_some())
    }
}

/// An MCP server as the CLI is told of it: plain data.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(untagged))]
pub enum McpServerConfigForProcessTransport {
    #[serde(rename = "{ type?: 'stdio', command }")]
    Stdio(McpStdioServerConfig),
    #[serde(rename = "{ type: 'sse', url }")]
    Sse(McpSSEServerConfig),
    #[serde(rename = "{ type: 'http', url }")]
    Http(McpHttpServerConfig),
    #[serde(rename = "{ type: 'sdk', name }")]
    Sdk(McpSdkServerConfig),
    #[serde(rename = "an object of another type")]
    #[cfg_attr(test, ts(skip))]
    Other(Partly<OtherTransport>),
}

/// The CLI knows more transports than are declared, and is the judge of them.
#[derive(Deserialize)]
pub struct OtherTransport {
    r#type: Text,
}

/// A server that the CLI starts and talks to over stdio.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct McpStdioServerConfig {
    #[cfg_attr(test, ts(optional, type = "'stdio'"))]
    r#type: Option<Text>,
    command: Text,
    args: Option<Vec<Text>>,
    /// Added to the server's environment.
    env: Option<Dictionary<Text>>,
    /// The longest a tool call may take, in milliseconds. Values under 1000 are ignored.
    timeout: Option<f64>,
    /// Puts the tools in the first request, where by default the model has to search for them.
    always_load: Option<bool>,
}

macro_rules! remote_server {
    ($(#[$meta:meta])* $name:ident, $literal:literal) => {
        $(#[$meta])*
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        #[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
        pub struct $name {
            #[cfg_attr(test, ts(type = $literal))]
            r#type: Text,
            url: Text,
            /// Sent with every request.
            headers: Option<Dictionary<Text>>,
            /// Permission rules for single tools.
            tools: Option<Vec<McpServerToolPolicy>>,
            /// The longest a tool call may take, in milliseconds. Values under 1000 are ignored.
            timeout: Option<f64>,
            /// Puts the tools in the first request, where by default the model has to search for them.
            always_load: Option<bool>,
        }
    };
}

remote_server! {
    /// A server reached through server-sent events.
    McpSSEServerConfig, "'sse'"
}

remote_server! {
    /// A server reached through streamable HTTP.
    McpHttpServerConfig, "'http'"
}

/// A server that runs in the app's process.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct McpSdkServerConfig {
    #[cfg_attr(test, ts(type = "'sdk'"))]
    r#type: Text,
    // The key in `mcpServers` is what counts, so apps get away without it.
    #[serde(default)]
    name: Text,
    /// The longest a tool call may take, in milliseconds. Values under 1000 are ignored.
    timeout: Option<f64>,
    /// Permission rules for single tools. Only `always_ask` and `always_deny` have an effect here.
    tools: Option<Vec<McpServerToolPolicy>>,
    #[cfg_attr(test, ts(skip))]
    pub instance: Option<Live<ServerInstance>>,
}

#[derive(Deserialize)]
pub struct ServerInstance {
    connect: Callback,
}

#[cfg(test)]
crate::imported!(McpServer from "@modelcontextprotocol/sdk/server/mcp.js");

/// What `createSdkMcpServer()` returns. Any `McpServer` will do as the instance.
#[cfg(test)]
#[derive(ts_rs::TS)]
pub struct McpSdkServerConfigWithInstance {
    #[ts(flatten)]
    config: crate::markers::Extends<McpSdkServerConfig>,
    instance: McpServer,
}

/// Whether one tool of an MCP server may be called.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct McpServerToolPolicy {
    /// The tool's own name, without the server's prefix.
    name: Text,
    #[cfg_attr(test, ts(inline))]
    permission_policy: Option<ToolPermission>,
    /// The most that the organisation permits, whatever the mode.
    #[cfg_attr(test, ts(inline))]
    org_max_permission: Option<ToolCeiling>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
enum ToolPermission {
    #[serde(rename = "always_allow")]
    Allow,
    #[serde(rename = "always_ask")]
    Ask,
    #[serde(rename = "always_deny")]
    Deny,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum ToolCeiling {
    Allow,
    Ask,
    Blocked,
}
