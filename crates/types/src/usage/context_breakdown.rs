//! What fills the context window, as `getContextUsage()` reports it.

use super::*;
use crate::wire::*;

/// What fills the context window, by category.
#[wire(export, camelCase)]
pub struct SDKControlGetContextUsageResponse {
    categories: Vec<CategoryTokens>,
    /// An estimate of the tokens in use.
    total_tokens: u64,
    max_tokens: u64,
    raw_max_tokens: u64,
    percentage: f64,
    /// The same figures laid out as the grid that `/context` draws.
    grid_rows: Vec<Vec<ContextGridSquare>>,
    model: String,
    memory_files: Vec<MemoryFileTokens>,
    mcp_tools: Vec<McpToolTokens>,
    mcp_instructions: Option<Vec<McpServerTokens>>,
    deferred_builtin_tools: Option<Vec<DeferredToolTokens>>,
    system_tools: Option<Vec<NamedTokens>>,
    system_prompt_sections: Option<Vec<NamedTokens>>,
    agents: Vec<AgentTokens>,
    slash_commands: Option<CommandTotals>,
    skills: Option<SkillTotals>,
    /// The number of tokens at which the conversation is compacted.
    auto_compact_threshold: Option<f64>,
    is_auto_compact_enabled: bool,
    message_breakdown: Option<MessageTokens>,
    /// The API's own count, or `null` while there is none.
    api_usage: Nullable<ApiTokens>,
}

#[wire(camelCase)]
pub struct CategoryTokens {
    id: Option<ContextCategoryId>,
    name: String,
    tokens: u64,
    color: String,
    is_deferred: Option<bool>,
    kind: ContextCategoryKind,
}

#[wire(camelCase)]
pub struct ContextGridSquare {
    color: String,
    is_filled: bool,
    category_name: String,
    tokens: u64,
    percentage: f64,
    square_fullness: f64,
}

#[wire(camelCase)]
pub struct McpToolTokens {
    name: String,
    server_name: String,
    tokens: u64,
    is_loaded: Option<bool>,
}

#[wire(camelCase)]
pub struct McpServerTokens {
    server_name: String,
    tokens: u64,
}

#[wire(camelCase)]
pub struct DeferredToolTokens {
    name: String,
    tokens: u64,
    is_loaded: bool,
}

#[wire]
pub struct NamedTokens {
    name: String,
    tokens: u64,
}

#[wire(camelCase)]
pub struct AgentTokens {
    agent_type: String,
    source: String,
    plugin_id: Option<String>,
    path: Option<String>,
    tokens: u64,
}

#[wire(camelCase)]
pub struct CommandTotals {
    total_commands: u64,
    included_commands: u64,
    tokens: u64,
}

#[wire(camelCase)]
pub struct SkillTotals {
    total_skills: u64,
    included_skills: u64,
    tokens: u64,
    skill_frontmatter: Vec<SkillTokens>,
}

#[wire(camelCase)]
pub struct MessageTokens {
    tool_call_tokens: u64,
    tool_result_tokens: u64,
    attachment_tokens: u64,
    assistant_message_tokens: u64,
    user_message_tokens: u64,
    redirected_context_tokens: u64,
    unattributed_tokens: u64,
    tool_calls_by_type: Vec<ToolCallTokens>,
    attachments_by_type: Vec<NamedTokens>,
}

#[wire]
pub struct ApiTokens {
    input_tokens: u64,
    output_tokens: u64,
    cache_creation_input_tokens: u64,
    cache_read_input_tokens: u64,
}

#[wire(camelCase)]
pub struct SkillTokens {
    name: String,
    source: String,
    plugin_name: Option<String>,
    plugin_id: Option<String>,
    path: Option<String>,
    tokens: u64,
}

#[wire(camelCase)]
pub struct ToolCallTokens {
    name: String,
    call_tokens: u64,
    result_tokens: u64,
}
