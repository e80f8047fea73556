//! The grammar of permission rules, such as `Read` and `Bash(npm test:*)`.

use crate::shape::*;

refined! {
    pub Rule: String = |rule| RuleParts::of(rule.as_str().unwrap_or_default())?.check();
    pub AllowRule: String = |rule| {
        let parts = RuleParts::of(rule.as_str().unwrap_or_default())?;
        let server = parts.tool.strip_prefix("mcp__").and_then(|rest| rest.split_once("__"));
        if parts.tool.ends_with(":*") {
            return Err("to allow every call, write the tool's name alone: Bash, not Bash:*");
        }
        if server.map_or(parts.tool, |(server, _)| server).contains('*') {
            return Err("in an allow rule, * may stand only for the tools of one MCP server");
        }
        parts.check()
    };
}

const FILE_TOOLS: &[&str] = &["Read", "Edit", "Write", "Glob", "NotebookRead", "NotebookEdit", "Cd"];

/// `Tool` or `Tool(argument)`.
#[derive(Clone, Copy)]
pub struct RuleParts<'a> {
    pub tool: &'a str,
    pub argument: Option<&'a str>,
}

impl<'a> RuleParts<'a> {
    pub fn of(rule: &'a str) -> Result<Self, &'static str> {
        let is_escaped = |at: usize| (at - rule[..at].trim_end_matches('\\').len()) % 2 == 1;
        let mut brackets = rule.match_indices(['(', ')']).filter(|(at, _)| !is_escaped(*at));
        match (brackets.next(), brackets.next_back()) {
            _ if rule.trim().is_empty() => Err("the rule is empty"),
            (None, _) => Ok(Self { tool: rule, argument: None }),
            (Some((open, "(")), Some((close, ")"))) if close == rule.len() - 1 => {
                let argument = Some(&rule[open + 1..close]).filter(|it| open > 0 || it.is_empty());
                Ok(Self { tool: if argument.is_some() { &rule[..open] } else { rule }, argument })
            }
            _ => Err("a rule is Tool or Tool(argument), with nothing after the closing bracket"),
        }
    }

    pub fn check(&self) -> Verdict {
        if !self.tool.contains('_') && self.tool.starts_with(char::is_lowercase) {
            return Err("a tool's name starts with a capital letter");
        }
        let Some(argument) = self.argument else { return Ok(()) };
        match (self.tool, argument) {
            (tool, _) if tool.starts_with("mcp__") => Err("a rule for an MCP tool takes no argument"),
            (_, "") => Err("the brackets are empty: leave them out to match every call"),
            (_, "*") => Ok(()),
            ("Bash", ":*") => Err("a command must come before :*"),
            ("WebFetch", _) if !argument.starts_with("domain:") || argument.contains("://") => {
                Err("WebFetch takes a host, as in WebFetch(domain:example.com)")
            }
            ("WebSearch", _) if argument.contains(['*', '?']) => Err("WebSearch takes no wildcards"),
            (tool, _) if FILE_TOOLS.contains(&tool) && argument.contains(":*") => {
                Err(":* is for commands, and a file tool takes a glob such as src/**")
            }
            _ => Ok(()),
        }
    }
}
