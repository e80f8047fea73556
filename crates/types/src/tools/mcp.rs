//! Tools that reach MCP servers.

use ts_rs::TS;

use crate::markers::{Extends, JsonObject};

/// The input of a server's own tool.
#[derive(TS)]
pub struct McpInput(JsonObject);

/// The output of a server's own tool.
#[derive(TS)]
#[ts(untagged)]
pub enum McpOutput {
    Text(String),
    Blocks(Vec<McpBlock>),
    Structured(JsonObject),
}

#[derive(TS)]
pub struct McpBlock {
    r#type: String,
    #[ts(flatten)]
    others: Extends<JsonObject>,
}

/// `ListMcpResourcesTool`: lists the servers' resources.
#[derive(TS)]
#[ts(optional_fields)]
pub struct ListMcpResourcesInput {
    /// Default: all of them.
    server: Option<String>,
}

#[derive(TS)]
pub struct ListMcpResourcesOutput(Vec<McpResource>);

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
struct McpResource {
    uri: String,
    name: String,
    mime_type: Option<String>,
    description: Option<String>,
    server: String,
}

/// `ReadMcpResourceTool`: reads a resource.
#[derive(TS)]
pub struct ReadMcpResourceInput {
    server: String,
    uri: String,
}

#[derive(TS)]
#[ts(optional_fields)]
pub struct ReadMcpResourceOutput {
    contents: Vec<McpResourceContent>,
    error: Option<String>,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
struct McpResourceContent {
    uri: String,
    mime_type: Option<String>,
    text: Option<String>,
    /// The file that binary content was saved in.
    blob_saved_to: Option<String>,
}

/// `ReadMcpResourceDirTool`: lists a resource that is a folder.
#[derive(TS)]
pub struct ReadMcpResourceDirInput {
    server: String,
    uri: String,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct ReadMcpResourceDirOutput {
    resources: Vec<McpFolderEntry>,
    /// How many more there are.
    left_out: Option<u32>,
    error: Option<String>,
}

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
struct McpFolderEntry {
    uri: String,
    name: String,
    /// `inode/directory` for a folder.
    mime_type: Option<String>,
}

/// `RefreshMcpTools`: asks servers for their tools again.
#[derive(TS)]
#[ts(optional_fields)]
pub struct RefreshMcpToolsInput {
    /// Default: all of them.
    server: Option<String>,
}

#[derive(TS)]
pub struct RefreshMcpToolsOutput(Vec<McpRefresh>);

#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
struct McpRefresh {
    server: String,
    /// After an `error`, the old tools remain.
    #[ts(type = "'refreshed' | 'error' | 'not_connected'")]
    status: String,
    tool_count: Option<u32>,
    added: Option<Vec<String>>,
    removed: Option<Vec<String>>,
    error: Option<String>,
}
