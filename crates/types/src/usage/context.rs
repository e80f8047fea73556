//! What fills the context window, as the output of `/context` reports it.

use crate::wire::*;

/// The figures behind the output of `/context`.
#[wire(export)]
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

#[wire]
pub struct ContextOverflow {
    tokens_over: u64,
    #[one_of("hard_limit", "compaction_window")]
    kind: ContextLimit,
}

#[wire]
pub struct McpToolContext {
    name: String,
    server_name: String,
    tokens: u64,
}

#[wire]
pub struct MemoryFileTokens {
    path: String,
    r#type: String,
    tokens: u64,
}

#[wire]
pub struct AgentContext {
    agent_type: String,
    source: String,
    tokens: u64,
}

#[wire]
pub struct SkillContext {
    name: String,
    source: String,
    plugin_name: Option<String>,
    tokens: u64,
}

/// One kind of content, and the room it takes.
#[wire(export)]
pub struct SDKContextUsageCategory {
    /// Match on this rather than on `name`, which is for display.
    id: Option<ContextCategoryId>,
    name: String,
    tokens: u64,
    /// `buffer` is room kept for compaction; `deferred` content is not loaded yet.
    #[one_of("used", "free", "buffer", "deferred")]
    kind: ContextCategoryKind,
}

#[wire]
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
