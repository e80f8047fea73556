//! The state of a session's MCP servers.

use crate::wire::*;

/// An MCP server and how its connection is doing.
#[wire(export, camelCase)]
pub struct McpServerStatus {
    /// The key under which it was configured.
    name: String,
    #[one_of("connected", "failed", "needs-auth", "pending", "disabled")]
    status: McpConnectionState,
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

#[wire]
pub struct McpServerIdentity {
    name: String,
    version: String,
}

#[wire]
pub struct McpToolSummary {
    name: String,
    description: Option<String>,
    annotations: Option<McpToolHints>,
    /// The MCP Apps part of the tool's metadata.
    #[serde(rename = "_meta")]
    meta: Option<JsonObject>,
}

#[wire(camelCase)]
pub struct McpToolHints {
    read_only: Option<bool>,
    destructive: Option<bool>,
    open_world: Option<bool>,
}

/// A server's configuration as the CLI reports it.
#[wire(export)]
#[serde(untagged)]
pub enum McpServerStatusConfig {
    ClaudeAiProxy(McpClaudeAIProxyServerConfig),
    ProcessTransport(#[ts(as = "crate::options::McpServerConfigForProcessTransport")] JsonObject),
}

/// A connector that is reached through claude.ai.
#[wire(export, type = "claudeai-proxy")]
pub struct McpClaudeAIProxyServerConfig {
    url: String,
    id: String,
    /// The most that one tool call may take, in milliseconds.
    timeout: Option<f64>,
}

/// The MCP server behind a tool.
#[wire(export)]
pub struct McpServerProvenance {
    /// The key under which it was configured.
    name: String,
    /// What defined it: `sdk` for your own in-process servers, else `plugin`, `user`, `project` and so on.
    source: String,
    /// The Anthropic app that started the session claims this server as its own.
    built_in: Option<True>,
}

/// What `setMcpServers()` changed.
#[wire(export)]
pub struct McpSetServersResult {
    added: Vec<String>,
    removed: Vec<String>,
    /// The reason for each server that could not connect, by name.
    errors: Record<String>,
}

/// The level at which a piece of configuration is stored.
#[wire(export)]
pub enum ConfigScope {
    Local,
    User,
    Project,
}

/// A resource that an MCP tool pointed to instead of returning it.
#[wire(export, camelCase)]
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
#[wire(export)]
pub struct SDKControlMcpReadResourceResponse {
    contents: Vec<McpResourceContents>,
}

#[wire(camelCase)]
pub struct McpResourceContents {
    uri: String,
    mime_type: Option<String>,
    text: Option<String>,
    /// Binary contents, in base64.
    blob: Option<String>,
    #[serde(rename = "_meta")]
    meta: Option<JsonObject>,
}
