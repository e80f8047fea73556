//! Subagents defined in code.

use wire::input;

use super::{Dictionary, McpServerConfig, one_of};
use crate::json::Text;
#[cfg(test)]
use crate::permission_mode::PermissionMode;

/// A subagent that the model can start with the Agent tool.
#[input(export, camelCase, open)]
pub struct AgentDefinition {
    /// Tells the model when to hand work to this agent.
    pub description: Text,
    /// The agent's system prompt.
    pub prompt: Text,
    /// The only tools it gets. By default it has all of its parent's.
    pub tools: Option<Vec<String>>,
    /// Tools it does not get. `mcp__server` stands for all the tools of that server.
    pub disallowed_tools: Option<Vec<String>>,
    /// An alias such as `sonnet`, a full model id, or `inherit` for the main model.
    pub model: Option<String>,
    /// Its MCP servers, by name or by configuration. In-process servers belong in the top-level `mcpServers`.
    pub mcp_servers: Option<Vec<AgentMcpServerSpec>>,
    /// A reminder that is kept in front of the agent.
    #[serde(rename = "criticalSystemReminder_EXPERIMENTAL")]
    pub critical_system_reminder: Option<Text>,
    /// Skills whose text is loaded before it starts.
    pub skills: Option<Vec<String>>,
    /// Goes before the user's first prompt when this is the main agent.
    pub initial_prompt: Option<Text>,
    /// The most calls to the model it may make.
    pub max_turns: Option<f64>,
    /// As a subagent, compacts its conversation at this many tokens, if that is sooner than usual.
    pub auto_compact_window: Option<f64>,
    /// Runs without making its caller wait.
    pub background: Option<bool>,
    /// As a subagent, gets no CLAUDE.md files but the managed ones.
    pub omit_claude_md: Option<bool>,
    /// Where its memory files live.
    #[ts(optional, type = "'user' | 'project' | 'local'")]
    pub memory: Option<String>,
    /// How hard it thinks: a level, or an integer.
    #[ts(optional, type = "'low' | 'medium' | 'high' | 'xhigh' | 'max' | number")]
    pub effort: Option<AgentEffort>,
    /// How its tool calls are decided.
    #[ts(as = "Option<PermissionMode>")]
    pub permission_mode: Option<String>,
    /// Up to four agents, separated by commas, that watch this one from the background.
    pub observer: Option<String>,
    /// Added to each digest that an observer gets.
    pub observer_message: Option<Text>,
}

impl AgentDefinition {
    /// The keys that the CLI knows: those of the fields, and two that are not declared.
    #[rustfmt::skip]
    pub const KEYS: &[&str] = &[
        "description", "prompt", "tools", "disallowedTools", "model", "mcpServers",
        "criticalSystemReminder_EXPERIMENTAL", "skills", "initialPrompt", "maxTurns", "autoCompactWindow",
        "background", "omitClaudeMd", "memory", "effort", "permissionMode", "observer", "observerMessage",
        "hooks", "isolation",
    ];
}

#[input]
pub enum AgentEffort {
    Level(String),
    Number(f64),
}

one_of!(AgentEffort {
    String, "a string" => Self::Level;
    Number, "a number" => Self::Number;
});

/// The name of a configured MCP server, or servers for this agent alone.
#[input(export)]
pub enum AgentMcpServerSpec {
    Name(String),
    Servers(#[ts(as = "Dictionary<super::McpServerConfigForProcessTransport>")] Dictionary<McpServerConfig>),
}

one_of!(AgentMcpServerSpec {
    String, "a string" => Self::Name;
    Object, "an object of servers by name" => Self::Servers;
} fn objection(outline: &serde_json::Value) -> Option<&'static str> {
    (outline["type"] == "sdk").then_some(Self::IN_PROCESS)
});

impl AgentMcpServerSpec {
    /// Why an agent can't have an in-process server, in words that follow its place.
    pub const IN_PROCESS: &str = "is an in-process server, which an agent can't have for itself: put it in \
        options.mcpServers, and name its tools in the agent's tools";
}
