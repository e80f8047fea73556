//! How to reach an MCP server.

use serde::{Deserialize, Serialize};
use wire::{declared, input};

use super::{Callback, Dictionary, Live, Scalar, one_of, tags};
use crate::json::Json;
use crate::string_enum;
#[cfg(test)]
use crate::wire::Extends;

/// An MCP server: a program, a URL, or a server in this process.
#[input(export)]
pub enum McpServerConfig {
    Stdio(McpStdioServerConfig),
    Sse(McpSSEServerConfig),
    Http(McpHttpServerConfig),
    Sdk(#[ts(as = "McpSdkServerConfigWithInstance")] McpSdkServerConfig),
    #[ts(skip)]
    Other(OtherTransport),
}

one_of!(McpServerConfig {
    DefaultTag("stdio"), "{ type?: 'stdio', command }" => Self::Stdio;
    Tagged("sse"), "{ type: 'sse', url }" => Self::Sse;
    Tagged("http"), "{ type: 'http', url }" => Self::Http;
    Tagged("sdk"), "{ type: 'sdk', instance }" => Self::Sdk;
    Object, "" => Self::Other;
} fn objection(outline: &serde_json::Value) -> Option<&'static str> {
    let has = |key| !outline[key].is_null();
    (has("url") && !has("type") && !has("command"))
        .then_some("has a url, but its type is missing: add type: 'http' or type: 'sse'")
});

impl McpServerConfig {
    pub fn is_in_process(&self) -> bool {
        matches!(self, Self::Sdk(server) if server.instance.is_some())
    }

    /// The keys that no field holds, and all those that the CLI knows for this transport, declared or not.
    pub fn other_keys(&self) -> Option<(&Dictionary<Json>, &'static [&'static str])> {
        match self {
            Self::Stdio(server) => {
                Some((&server.other, &["type", "command", "args", "env", "timeout", "alwaysLoad"]))
            }
            Self::Sse(McpSSEServerConfig { other, .. }) | Self::Http(McpHttpServerConfig { other, .. }) => {
                Some((
                    other,
                    &["type", "url", "headers", "tools", "timeout", "alwaysLoad", "headersHelper", "oauth"],
                ))
            }
            Self::Sdk(_) | Self::Other(_) => None,
        }
    }
}

/// An MCP server as the CLI is told of it: plain data.
#[declared(export)]
#[ts(untagged)]
pub enum McpServerConfigForProcessTransport {
    Stdio(McpStdioServerConfig),
    Sse(McpSSEServerConfig),
    Http(McpHttpServerConfig),
    Sdk(McpSdkServerConfig),
}

tags!(StdioTag = "stdio", SseTag = "sse", HttpTag = "http", SdkTag = "sdk");

/// The CLI knows more transports than are declared, and is the judge of them.
#[input(open)]
pub struct OtherTransport {
    pub r#type: String,
}

/// A server that the CLI starts and talks to over stdio.
#[input(export, camelCase, open)]
pub struct McpStdioServerConfig {
    pub r#type: Option<StdioTag>,
    pub command: String,
    pub args: Option<Vec<Scalar>>,
    /// Added to the server's environment.
    pub env: Option<Dictionary<Scalar>>,
    /// The longest a tool call may take, in milliseconds. Values under 1000 are ignored.
    pub timeout: Option<f64>,
    /// Puts the tools in the first request, where by default the model has to search for them.
    pub always_load: Option<bool>,
}

macro_rules! remote_server {
    ($(#[$meta:meta])* $name:ident, $tag:ident) => {
        $(#[$meta])*
        #[input(export, camelCase, open)]
        pub struct $name {
            pub r#type: $tag,
            pub url: String,
            /// Sent with every request.
            pub headers: Option<Dictionary<Scalar>>,
            /// Permission rules for single tools.
            pub tools: Option<Vec<McpServerToolPolicy>>,
            /// The longest a tool call may take, in milliseconds. Values under 1000 are ignored.
            pub timeout: Option<f64>,
            /// Puts the tools in the first request, where by default the model has to search for them.
            pub always_load: Option<bool>,
        }
    };
}

remote_server! {
    /// A server reached through server-sent events.
    McpSSEServerConfig, SseTag
}

remote_server! {
    /// A server reached through streamable HTTP.
    McpHttpServerConfig, HttpTag
}

/// A server that runs in the app's process.
#[input(export)]
pub struct McpSdkServerConfig {
    pub r#type: SdkTag,
    // The key in `mcpServers` is what counts, so apps get away without it.
    #[serde(default)]
    pub name: String,
    /// The longest a tool call may take, in milliseconds. Values under 1000 are ignored.
    pub timeout: Option<f64>,
    /// Permission rules for single tools. Only `always_ask` and `always_deny` have an effect here.
    pub tools: Option<Vec<McpServerToolPolicy>>,
    #[ts(skip)]
    pub instance: Option<Live<ServerInstance>>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct ServerInstance {
    pub connect: Callback,
}

crate::imported!(McpServer from "@modelcontextprotocol/sdk/server/mcp.js");

/// What `createSdkMcpServer()` returns. Any `McpServer` will do as the instance.
#[declared(export)]
pub struct McpSdkServerConfigWithInstance {
    config: Extends<McpSdkServerConfig>,
    instance: McpServer,
}

/// Whether one tool of an MCP server may be called.
#[input(export)]
pub struct McpServerToolPolicy {
    /// The tool's own name, without the server's prefix.
    pub name: String,
    #[ts(inline)]
    pub permission_policy: Option<ToolPermission>,
    /// The most that the organisation permits, whatever the mode.
    #[ts(inline)]
    pub org_max_permission: Option<ToolCeiling>,
}

string_enum! {
    pub enum ToolPermission { Allow = "always_allow", Ask = "always_ask", Deny = "always_deny" }
}

string_enum! {
    pub enum ToolCeiling { Allow = "allow", Ask = "ask", Blocked = "blocked" }
}
