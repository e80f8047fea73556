//! Finds the permission rules and hook matchers that no tool call can ever match.
//!
//! A name that we can't know passes: it may be that of an MCP tool, or of a tool that only a newer CLI has.

use std::collections::HashSet;

use types::settings::RuleParts;
use types::shape::is_word;
use types::tool_names::{BUILTIN_TOOL_NAMES, LEGACY_TOOL_NAMES};

use super::names::is_typo;

/// The index of the first deny or ask rule that can't work, and why. One that another of the list makes up for is
/// harmless. `servers` are the names of the MCP servers, as far as they are known.
pub fn dead_rule(rules: &[&str], servers: &[&str]) -> Option<(usize, String)> {
    let all = HashSet::<&str>::from_iter(rules.iter().copied());
    let cause = |rule: &str| match check_rule(rule, servers).err()? {
        Flaw::Instead(others) if others.iter().any(|other| all.contains(&**other)) => None,
        flaw => Some(format!("has the rule {rule:?}, which can never match: {flaw}")),
    };
    rules.iter().enumerate().find_map(|(index, rule)| Some((index, cause(rule)?)))
}

/// The rules in an entry of a list for the command line, where commas and spaces part them too.
pub fn split_rules(entry: &str) -> Result<Vec<&str>, String> {
    let rules = split_outside_brackets(entry, &[',', ' ']).ok_or_else(|| {
        format!("has the rule {entry:?}, whose brackets don't pair up: close them, or escape one as \\(")
    })?;
    Ok(rules.into_iter().map(str::trim).filter(|rule| !rule.is_empty()).collect())
}

/// Why the matcher of a hook on tool calls can't work, if it can't.
pub fn dead_matcher(matcher: &str, servers: &[&str]) -> Option<String> {
    let flaw = match matcher {
        "" | "*" => return None,
        // The CLI takes such a matcher for a list of whole names, and any other for a regular expression.
        _ if is_word(matcher, "_-|, ") => check_names(matcher, servers),
        _ => check_pattern(matcher, servers),
    };
    flaw.err().map(|flaw| format!("is {matcher:?}, which can never match as it is meant to: {flaw}"))
}

#[derive(thiserror::Error, Debug)]
enum Flaw {
    /// What was meant, then whatever else would do as well.
    #[error("write {}", .0[0])]
    Instead(Vec<String>),
    #[error("{0}")]
    Because(&'static str),
}

fn instead(meant: String) -> Result<(), Flaw> {
    Err(Flaw::Instead(vec![meant]))
}

fn check_rule(rule: &str, servers: &[&str]) -> Result<(), Flaw> {
    let parts = RuleParts::of(rule).map_err(Flaw::Because)?;
    let RuleParts { tool, argument } = parts;
    let with_argument = |tool: &str| argument.map_or(tool.into(), |argument| format!("{tool}({argument})"));
    if let Some((tool, rest)) = tool.split_once(':').filter(|(tool, _)| builtin_like(tool).is_some()) {
        return instead(if rest == "*" { tool.into() } else { format!("{tool}({rest})") });
    }
    match check_name(tool, servers) {
        Err(Flaw::Instead(names)) => return instead(with_argument(&names[0])),
        outcome => outcome?,
    }
    let Some(argument) = argument.filter(|argument| *argument != "*" && !tests_parameter(tool, argument))
    else {
        return RuleParts { tool, argument: None }.check().map_err(Flaw::Because);
    };
    parts.check().map_err(Flaw::Because)?;
    // Paths are checked against Read and Edit rules alone, and a Read rule stops writes as well.
    let covering = |tools: &[&str]| {
        let whole = std::iter::once(tool.into());
        Err(Flaw::Instead(tools.iter().map(|tool| with_argument(tool)).chain(whole).collect()))
    };
    match tool {
        "Write" | "NotebookEdit" | "MultiEdit" => covering(&["Edit", "Read"]),
        "Glob" | "Grep" => covering(&["Read"]),
        "Bash" if argument.starts_with("command:") && argument != "command:*" => {
            instead(format!("{tool}({})", &argument["command:".len()..]))
        }
        "Bash" if argument.starts_with(' ') || argument.ends_with(":* ") => {
            instead(format!("{tool}({})", argument.trim()))
        }
        _ => Ok(()),
    }
}

/// Whether a rule's argument is a test of the tool's input, as in `Grep(output_mode:content)`.
/// The CLI has no such test for a built-in tool's main input.
fn tests_parameter(tool: &str, argument: &str) -> bool {
    let main_inputs = ["command", "domain", "file_path", "notebook_path", "path", "url"];
    argument.split_once(':').is_some_and(|(name, value)| {
        let is_path_or_prefix = value.starts_with(['/', '\\']) || value.trim_end() == "*";
        is_word(name, "_-")
            && (tool.starts_with("mcp__") || !main_inputs.contains(&name) && !is_path_or_prefix)
    })
}

/// A tool's name, which in a rule may have wildcards.
fn check_name(name: &str, servers: &[&str]) -> Result<(), Flaw> {
    if let Some(rest) = name.strip_prefix("mcp__") {
        let (server, tool) = rest.split_at(rest.find("__").unwrap_or(rest.len()));
        let as_in_names = |text: &str| text.replace(|char| !is_name_char(char), "_");
        let known = || servers.iter().map(|server| as_in_names(server));
        let mut meant = as_in_names(server);
        if !known().any(|known| known == meant) {
            meant = known().find(|known| known.eq_ignore_ascii_case(&meant)).unwrap_or(meant);
        }
        let tool_meant = if matches!(tool, "__" | "__.*") { "__*".into() } else { as_in_names(tool) };
        let is_right = server == meant && tool == tool_meant;
        return if is_right { Ok(()) } else { instead(format!("mcp__{meant}{tool_meant}")) };
    }
    match builtin_like(name) {
        Some(builtin) if builtin == name => Ok(()),
        _ if name.get(..4).is_some_and(|start| ["mcp_", "mcp-", "mcp:", "MCP_"].contains(&start)) => {
            Err(Flaw::Because("an MCP tool is named mcp__SERVER__TOOL"))
        }
        Some(builtin) if !name.contains('*') => instead(builtin.into()),
        _ if is_word(name, "_-*") => Ok(()),
        _ => Err(Flaw::Because("a tool's name has only letters, digits, _ and -")),
    }
}

fn is_name_char(char: char) -> bool {
    char.is_ascii_alphanumeric() || "_-*".contains(char)
}

/// The built-in tool that has this name, or nearly.
fn builtin_like(name: &str) -> Option<&'static str> {
    let names = || BUILTIN_TOOL_NAMES.iter().chain(LEGACY_TOOL_NAMES.iter().map(|(old, _)| old)).copied();
    // New tools are named after old ones, as TaskGet and TaskSet would be, but never with the same capitals.
    let capitals = |name: &str| name.replace(|char: char| !char.is_ascii_uppercase(), "");
    let is_sibling = |known: &str| capitals(name).len() > 1 && capitals(name) != capitals(known);
    names()
        .find(|known| *known == name)
        .or_else(|| names().find(|known| super::near_miss(name, &[known]).is_some()))
        .or_else(|| names().find(|known| is_typo(name, known) && !is_sibling(known)))
}

fn check_names(list: &str, servers: &[&str]) -> Result<(), Flaw> {
    let names = Vec::from_iter(list.split(['|', ',']).map(str::trim).filter(|name| !name.is_empty()));
    let check = |name: &&str| match name.strip_prefix("mcp__") {
        _ if name.contains(' ') => instead(name.replace(' ', "|")),
        Some(server) if !server.trim_end_matches('_').contains("__") => {
            instead(format!("mcp__{}__.*", server.trim_end_matches('_')))
        }
        _ => match check_name(name, servers) {
            Err(Flaw::Instead(meant)) if names.contains(&&*meant[0]) => Ok(()),
            outcome => outcome,
        },
    };
    names.iter().try_for_each(check)
}

fn check_pattern(pattern: &str, servers: &[&str]) -> Result<(), Flaw> {
    const INVALID: Flaw = Flaw::Because("it is not a valid regular expression");
    for choice in split_outside_brackets(pattern, &['|']).ok_or(INVALID)? {
        let whole = choice.strip_prefix('^').and_then(|rest| rest.strip_suffix('$'));
        let whole = whole.map(|names| names.trim_start_matches("(?:").trim_matches(['(', ')']));
        let (tool, argument) = choice.split_once('(').unwrap_or_default();
        if choice.starts_with(['*', '+', '?']) || choice.contains("**") || choice.starts_with("(?i)") {
            return Err(INVALID);
        } else if let Some(names) = whole.filter(|names| is_word(names, "_-|")) {
            check_names(names, servers)?;
        } else if builtin_like(tool).is_some() && !is_optional_ending(argument) {
            return Err(Flaw::Because("a matcher sees only the tool's name, so test its input in the hook"));
        } else if choice.contains([' ', '/']) && !choice.contains(['[', '(']) {
            return Err(Flaw::Because(
                "in a regular expression, spaces and slashes count, and no tool has them",
            ));
        } else if let Some(start) = choice.strip_suffix(".*").and_then(|start| start.strip_prefix("mcp__"))
            && is_word(start, "_-")
        {
            check_name(&format!("mcp__{start}*"), servers)
                .map_err(|_| Flaw::Because("the server's name is in the wrong case"))?;
        }
    }
    Ok(())
}

/// Whether what follows `Tool(` can be more of a name, as in `Task(Get|List)`, and is no argument of a rule.
fn is_optional_ending(group: &str) -> bool {
    let start = group.trim_start_matches("?:");
    start.starts_with(|char: char| char.is_ascii_uppercase() || "?$|_\\[".contains(char))
        || start.starts_with(".*)")
        || group.ends_with(")?")
        || group.ends_with(")?$")
}

/// `None` if the brackets don't pair up. A backslash escapes the next character.
fn split_outside_brackets<'a>(text: &'a str, separators: &[char]) -> Option<Vec<&'a str>> {
    let is_pattern = separators == ['|'];
    let (mut pieces, mut start, mut depth, mut in_class) = (Vec::new(), 0, 0_usize, false);
    let mut chars = text.char_indices();
    while let Some((at, char)) = chars.next() {
        match char {
            '\\' => _ = chars.next(),
            '[' | ']' if is_pattern => in_class = char == '[',
            _ if in_class => {}
            '(' => depth += 1,
            ')' => depth = depth.checked_sub(1)?,
            _ if depth == 0 && separators.contains(&char) => {
                pieces.push(&text[std::mem::replace(&mut start, at + 1)..at]);
            }
            _ => {}
        }
    }
    pieces.push(&text[start..]);
    (depth == 0 && !in_class).then_some(pieces)
}
