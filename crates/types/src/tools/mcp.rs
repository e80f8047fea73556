//! Tools that reach MCP servers.

use crate::wire::*;

/// The input of a server's own tool.
#[wire(export)]
pub struct McpInput(pub JsonObject);

/// The output of a server's own tool.
#[wire(export)]
#[serde(untagged)]
pub enum McpOutput {
    Text(String),
    Blocks(Vec<McpBlock>),
    Structured(JsonObject),
}

#[wire]
pub struct McpBlock {
    r#type: String,
    extra: AnyKeys,
}

/// `ListMcpResourcesTool`: lists the servers' resources.
#[wire(export)]
pub struct ListMcpResourcesInput {
    /// Default: all of them.
    server: Option<String>,
}

#[wire(export)]
pub struct ListMcpResourcesOutput(pub Vec<McpResource>);

#[wire(camelCase)]
pub struct McpResource {
    uri: String,
    name: String,
    mime_type: Option<String>,
    description: Option<String>,
    server: String,
}

/// `ReadMcpResourceTool`: reads a resource.
#[wire(export)]
pub struct ReadMcpResourceInput {
    server: String,
    uri: String,
}

#[wire(export)]
pub struct ReadMcpResourceOutput {
    contents: Vec<McpResourceContent>,
    error: Option<String>,
}

#[wire(camelCase)]
pub struct McpResourceContent {
    uri: String,
    mime_type: Option<String>,
    text: Option<String>,
    /// The file that binary content was saved in.
    blob_saved_to: Option<String>,
}

/// `ReadMcpResourceDirTool`: lists a resource that is a folder.
#[wire(export)]
pub struct ReadMcpResourceDirInput {
    server: String,
    uri: String,
}

#[wire(export, camelCase)]
pub struct ReadMcpResourceDirOutput {
    resources: Vec<McpFolderEntry>,
    /// How many more there are.
    left_out: Option<u32>,
    error: Option<String>,
}

#[wire(camelCase)]
pub struct McpFolderEntry {
    uri: String,
    name: String,
    /// `inode/directory` for a folder.
    mime_type: Option<String>,
}

/// `RefreshMcpTools`: asks servers for their tools again.
#[wire(export)]
pub struct RefreshMcpToolsInput {
    /// Default: all of them.
    server: Option<String>,
}

#[wire(export)]
pub struct RefreshMcpToolsOutput(pub Vec<McpRefresh>);

#[wire(camelCase)]
pub struct McpRefresh {
    server: String,
    /// After an `error`, the old tools remain.
    #[one_of("refreshed", "error", "not_connected")]
    status: McpRefreshStatus,
    tool_count: Option<u32>,
    added: Option<Vec<String>>,
    removed: Option<Vec<String>>,
    error: Option<String>,
}
