//! How to reach an MCP server.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::{Callback, Dictionary, Live, Scalar, one_of, tags};
use crate::json::Json;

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
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS), ts(untagged))]
pub enum McpServerConfig {
    Stdio(McpStdioServerConfig),
    Sse(McpSSEServerConfig),
    Http(McpHttpServerConfig),
    Sdk(#[cfg_attr(test, ts(as = "McpSdkServerConfigWithInstance"))] McpSdkServerConfig),
    #[cfg_attr(test, ts(skip))]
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
#[cfg(test)]
#[derive(ts_rs::TS)]
#[ts(untagged)]
pub enum McpServerConfigForProcessTransport {
    Stdio(McpStdioServerConfig),
    Sse(McpSSEServerConfig),
    Http(McpHttpServerConfig),
    Sdk(McpSdkServerConfig),
}

tags!(StdioTag = "stdio", SseTag = "sse", HttpTag = "http", SdkTag = "sdk");

/// The CLI knows more transports than are declared, and is the judge of them.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct OtherTransport {
    pub r#type: String,
    /// Any other keys, which are sent on for the CLI to judge.
    #[serde(flatten)]
    pub other: Dictionary<Json>,
}

/// A server that the CLI starts and talks to over stdio.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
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
    /// Any other keys, which are sent on for the CLI to judge.
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    pub other: Dictionary<Json>,
}

macro_rules! remote_server {
    ($(#[$meta:meta])* $name:ident, $tag:ident) => {
        $(#[$meta])*
        #[skip_serializing_none]
        #[derive(Clone, Debug, Default, Deserialize, Serialize)]
        #[serde(rename_all = "camelCase")]
        #[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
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
            /// Any other keys, such as `headersHelper` and `oauth`, which are sent on for the CLI to judge.
            #[serde(flatten)]
            #[cfg_attr(test, ts(skip))]
            pub other: Dictionary<Json>,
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
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct McpSdkServerConfig {
    pub r#type: SdkTag,
    // The key in `mcpServers` is what counts, so apps get away without it.
    #[serde(default)]
    pub name: String,
    /// The longest a tool call may take, in milliseconds. Values under 1000 are ignored.
    pub timeout: Option<f64>,
    /// Permission rules for single tools. Only `always_ask` and `always_deny` have an effect here.
    pub tools: Option<Vec<McpServerToolPolicy>>,
    #[cfg_attr(test, ts(skip))]
    pub instance: Option<Live<ServerInstance>>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct ServerInstance {
    pub connect: Callback,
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
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct McpServerToolPolicy {
    /// The tool's own name, without the server's prefix.
    pub name: String,
    #[cfg_attr(test, ts(inline))]
    pub permission_policy: Option<ToolPermission>,
    /// The most that the organisation permits, whatever the mode.
    #[cfg_attr(test, ts(inline))]
    pub org_max_permission: Option<ToolCeiling>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum ToolPermission {
    #[serde(rename = "always_allow")]
    Allow,
    #[serde(rename = "always_ask")]
    Ask,
    #[serde(rename = "always_deny")]
    Deny,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum ToolCeiling {
    Allow,
    Ask,
    Blocked,
}
