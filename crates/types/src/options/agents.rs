//! Subagents defined in code.
#![expect(dead_code, reason = "checked, then sent as given")]

use serde::Deserialize;

use super::mcp::McpServerConfigForProcessTransport;
use super::values::Dictionary;
use crate::json::Text;
#[cfg(test)]
use crate::permission_mode::PermissionMode;

crate::exports![AgentDefinition, AgentMcpServerSpec];

/// A subagent that the model can start with the Agent tool.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct AgentDefinition {
    /// Tells the model when to hand work to this agent.
    description: Text,
    /// The agent's system prompt.
    prompt: Text,
    /// The only tools it gets. By default it has all of its parent's.
    tools: Option<Vec<Text>>,
    /// Tools it does not get. `mcp__server` stands for all the tools of that server.
    disallowed_tools: Option<Vec<Text>>,
    /// An alias such as `sonnet`, a full model id, or `inherit` for the main model.
    model: Option<Text>,
    /// Its MCP servers, by name or by configuration. In-process servers belong in the top-level `mcpServers`.
    pub mcp_servers: Option<Vec<AgentMcpServerSpec>>,
    /// A reminder that is kept in front of the agent.
    #[serde(rename = "criticalSystemReminder_EXPERIMENTAL")]
    critical_system_reminder: Option<Text>,
    /// Skills whose text is loaded before it starts.
    skills: Option<Vec<Text>>,
    /// Goes before the user's first prompt when this is the main agent.
    initial_prompt: Option<Text>,
    /// The most calls to the model it may make.
    max_turns: Option<f64>,
    /// As a subagent, compacts its conversation at this many tokens, if that is sooner than usual.
    auto_compact_window: Option<f64>,
    /// Runs without making its caller wait.
    background: Option<bool>,
    /// As a subagent, gets no CLAUDE.md files but the managed ones.
    omit_claude_md: Option<bool>,
    /// Where its memory files live.
    #[cfg_attr(test, ts(optional, type = "'user' | 'project' | 'local'"))]
    memory: Option<Text>,
    /// How hard it thinks: a level, or an integer.
    #[cfg_attr(test, ts(optional, type = "'low' | 'medium' | 'high' | 'xhigh' | 'max' | number"))]
    effort: Option<AgentEffort>,
    /// How its tool calls are decided.
    #[cfg_attr(test, ts(as = "Option<PermissionMode>"))]
    permission_mode: Option<Text>,
    /// Up to four agents, separated by commas, that watch this one from the background.
    observer: Option<Text>,
    /// Added to each digest that an observer gets.
    observer_message: Option<Text>,
}

#[derive(Deserialize)]
enum AgentEffort {
    #[serde(rename = "a string")]
    Level(Text),
    #[serde(rename = "a number")]
    Number(f64),
}

/// The name of a configured MCP server, or servers for this agent alone.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(untagged))]
pub enum AgentMcpServerSpec {
    #[serde(rename = "a string")]
    Name(Text),
    #[serde(rename = "an object of servers by name")]
    Servers(Dictionary<McpServerConfigForProcessTransport>),
}
