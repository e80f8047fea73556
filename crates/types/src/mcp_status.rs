//! The state of a session's MCP servers.

use ts_rs::TS;

use super::exports;
use super::markers::{JsonObject, Record, True};
use super::options::McpServerConfigForProcessTransport;

exports![
    McpServerStatus,
    McpServerStatusConfig,
    McpClaudeAIProxyServerConfig,
    McpServerProvenance,
    McpSetServersResult,
    ConfigScope,
    SDKMcpResourceLink,
    SDKControlMcpReadResourceResponse
];

/// An MCP server and how its connection is doing.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct McpServerStatus {
    /// The key under which it was configured.
    name: String,
    #[ts(type = "'connected' | 'failed' | 'needs-auth' | 'pending' | 'disabled'")]
    status: String,
    /// What the server calls itself, once connected.
    server_info: Option<McpServerIdentity>,
    /// Why the connection failed.
    error: Option<String>,
    config: Option<McpServerStatusConfig>,
    /// The level of configuration that holds it, such as `project` or `user`.
    scope: Option<String>,
    /// What defined it. See `McpServerProvenance`.
    source: Option<String>,
    /// Its tools, once connected.
    tools: Option<Vec<McpToolSummary>>,
}

#[derive(TS)]
struct McpServerIdentity {
    name: String,
    version: String,
}

#[derive(TS)]
#[ts(optional_fields)]
struct McpToolSummary {
    name: String,
    description: Option<String>,
    annotations: Option<McpToolHints>,
    /// The MCP Apps part of the tool's metadata.
    #[ts(rename = "_meta")]
    meta: Option<JsonObject>,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
struct McpToolHints {
    read_only: Option<bool>,
    destructive: Option<bool>,
    open_world: Option<bool>,
}

/// A server's configuration as the CLI reports it.
#[derive(TS)]
#[ts(untagged)]
pub enum McpServerStatusConfig {
    ProcessTransport(McpServerConfigForProcessTransport),
    ClaudeAiProxy(McpClaudeAIProxyServerConfig),
}

/// A connector that is reached through claude.ai.
#[derive(TS)]
#[ts(optional_fields)]
pub struct McpClaudeAIProxyServerConfig {
    #[ts(type = "'claudeai-proxy'")]
    r#type: String,
    url: String,
    id: String,
    /// The most that one tool call may take, in milliseconds.
    timeout: Option<f64>,
}

/// The MCP server behind a tool.
#[derive(TS)]
#[ts(optional_fields)]
pub struct McpServerProvenance {
    /// The key under which it was configured.
    name: String,
    /// What defined it: `sdk` for your own in-process servers, else `plugin`, `user`, `project` and so on.
    source: String,
    /// The Anthropic app that started the session claims this server as its own.
    built_in: Option<True>,
}

/// What `setMcpServers()` changed.
#[derive(TS)]
pub struct McpSetServersResult {
    added: Vec<String>,
    removed: Vec<String>,
    /// The reason for each server that could not connect, by name.
    errors: Record<String>,
}

/// The level at which a piece of configuration is stored.
#[derive(TS)]
#[ts(rename_all = "snake_case")]
pub enum ConfigScope {
    Local,
    User,
    Project,
}

/// A resource that an MCP tool pointed to instead of returning it.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct SDKMcpResourceLink {
    uri: String,
    name: String,
    title: Option<String>,
    description: Option<String>,
    mime_type: Option<String>,
    size: Option<u64>,
    annotations: Option<JsonObject>,
}

/// What `readMcpResource()` read.
#[derive(TS)]
pub struct SDKControlMcpReadResourceResponse {
    contents: Vec<McpResourceContents>,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
struct McpResourceContents {
    uri: String,
    mime_type: Option<String>,
    text: Option<String>,
    /// Binary contents, in base64.
    blob: Option<String>,
    #[ts(rename = "_meta")]
    meta: Option<JsonObject>,
}
