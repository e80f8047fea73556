//! What fills the context window, as the output of `/context` reports it.

use ts_rs::TS;

use crate::exports;

exports![SDKContextUsage, SDKContextUsageCategory];

/// The figures behind the output of `/context`.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKContextUsage {
    model: String,
    /// An estimate. It can exceed `raw_max_tokens`.
    total_tokens: u64,
    /// The model's capacity, or the smaller size at which the session compacts.
    raw_max_tokens: u64,
    /// The first as a share of the second.
    percentage: f64,
    over_limit: Option<ContextOverflow>,
    categories: Vec<SDKContextUsageCategory>,
    mcp_tools: Vec<McpToolContext>,
    memory_files: Vec<MemoryFileTokens>,
    agents: Vec<AgentContext>,
    skills: Option<Vec<SkillContext>>,
}

#[derive(TS)]
struct ContextOverflow {
    tokens_over: u64,
    #[ts(type = "'hard_limit' | 'compaction_window'")]
    kind: String,
}

#[derive(TS)]
struct McpToolContext {
    name: String,
    server_name: String,
    tokens: u64,
}

#[derive(TS)]
pub struct MemoryFileTokens {
    path: String,
    r#type: String,
    tokens: u64,
}

#[derive(TS)]
struct AgentContext {
    agent_type: String,
    source: String,
    tokens: u64,
}

#[derive(TS)]
#[ts(optional_fields)]
struct SkillContext {
    name: String,
    source: String,
    plugin_name: Option<String>,
    tokens: u64,
}

/// One kind of content, and the room it takes.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKContextUsageCategory {
    /// Match on this rather than on `name`, which is for display.
    id: Option<ContextCategoryId>,
    name: String,
    tokens: u64,
    /// `buffer` is room kept for compaction; `deferred` content is not loaded yet.
    kind: ContextCategoryKind,
}

#[derive(TS)]
#[ts(rename_all = "snake_case")]
pub enum ContextCategoryId {
    SystemPrompt,
    SystemTools,
    McpTools,
    McpInstructions,
    McpToolsDeferred,
    SystemToolsDeferred,
    CustomAgents,
    MemoryFiles,
    Skills,
    Messages,
    AutocompactBuffer,
    CompactBuffer,
    FreeSpace,
}

#[derive(TS)]
#[ts(rename_all = "snake_case")]
pub enum ContextCategoryKind {
    Used,
    Free,
    Buffer,
    Deferred,
}
