//! Checks the answers of hooks and of `canUseTool`. The CLI passes over what it doesn't understand, and goes ahead.
//!
//! Nothing here guesses what an answer means. It is empty, or the CLI can act on it as it stands, or it is a fault.

use serde_json::json;
use serde_json::value::RawValue;
use settings_rules::guards::{dead_rule, is_typo, near_miss};
use types::json::raw;

use super::fields::Fields;

/// A hook that decides whether something happens, by where its answer says no.
#[derive(Clone, Copy, PartialEq)]
pub enum Guard {
    PermissionDecision,
    Behavior,
    Block,
}

/// What a field takes.
#[derive(Clone, Copy)]
enum Kind {
    Boolean,
    Number,
    Text,
    /// Text that only explains a decision, and does nothing alone.
    Reason,
    Word(&'static [&'static str]),
    Object,
    List,
}

type Schema = &'static [(&'static str, Kind)];

const ANSWER: Schema = &[
    ("hookSpecificOutput", Kind::Object),
    ("decision", Kind::Word(&["approve", "block"])),
    ("reason", Kind::Reason),
    ("continue", Kind::Boolean),
    ("stopReason", Kind::Reason),
    ("suppressOutput", Kind::Boolean),
    ("systemMessage", Kind::Text),
    ("terminalSequence", Kind::Text),
    ("async", Kind::Boolean),
    ("asyncTimeout", Kind::Number),
];
const PERMISSION: Schema = &[
    ("behavior", Kind::Word(&["allow", "deny"])),
    ("updatedInput", Kind::Object),
    ("updatedPermissions", Kind::List),
    ("message", Kind::Reason),
    ("interrupt", Kind::Boolean),
];
/// Keys by which other libraries say yes, no or "run this instead". Beside a valid field they would go unnoticed.
const FOREIGN: &[&str] = &[
    "deny",
    "denied",
    "block",
    "blocked",
    "allow",
    "allowed",
    "action",
    "behaviour",
    "input",
    "modifiedInput",
];

impl Guard {
    pub fn of(event: &str) -> Option<Self> {
        match event {
            "PreToolUse" | "PreModelSwitch" | "PreSkillShellCommand" => Some(Self::PermissionDecision),
            "PermissionRequest" => Some(Self::Behavior),
            "UserPromptSubmit" | "UserPromptExpansion" => Some(Self::Block),
            _ => None,
        }
    }

    /// With `halts`, the agent also stops.
    pub fn refusal(self, event: &str, reason: &str, halts: bool) -> Box<RawValue> {
        let mut refusal = match self {
            Self::PermissionDecision => json!({ "hookSpecificOutput": {
                "hookEventName": event, "permissionDecision": "deny", "permissionDecisionReason": reason,
            }}),
            Self::Behavior => json!({ "hookSpecificOutput": {
                "hookEventName": event, "decision": { "behavior": "deny", "message": reason },
            }}),
            Self::Block => json!({ "decision": "block", "reason": reason }),
        };
        if halts {
            refusal["continue"] = false.into();
        }
        raw(&refusal)
    }

    /// The fields of `hookSpecificOutput`.
    fn schema(self) -> Schema {
        match self {
            Self::PermissionDecision => &[
                ("permissionDecision", Kind::Word(&["allow", "deny", "ask", "defer"])),
                ("permissionDecisionReason", Kind::Reason),
                ("updatedInput", Kind::Object),
                ("additionalContext", Kind::Text),
            ],
            Self::Behavior => &[("decision", Kind::Object)],
            Self::Block => &[
                ("additionalContext", Kind::Text),
                ("sessionTitle", Kind::Text),
                ("suppressOriginalPrompt", Kind::Boolean),
            ],
        }
    }
}

pub fn denial(message: &str) -> Box<RawValue> {
    raw(&json!({ "behavior": "deny", "message": message }))
}

pub fn allows(answer: &str) -> bool {
    Fields::of(answer).is("behavior", "allow")
}

pub fn defers(answer: &str) -> bool {
    Fields::of(answer).object("hookSpecificOutput").is("permissionDecision", "defer")
}

pub fn rewrites(answer: &str) -> bool {
    let specific = Fields::of(answer).object("hookSpecificOutput");
    specific.raw("updatedInput").is_some() && !specific.is("permissionDecision", "deny")
}

/// The CLI itself refuses the call for any other fault.
pub fn fault_in_permission(answer: &str) -> Option<String> {
    let answer = Fields::of(answer);
    answer.is("behavior", "allow").then(|| {
        answer.iter().find_map(|(key, _)| stray(&key.lossy(), PERMISSION)).or_else(|| dead_grant(&answer))
    })?
}

/// A deny or ask rule that an answer adds, and that would guard nothing.
fn dead_grant(answer: &Fields) -> Option<String> {
    answer.list("updatedPermissions").into_iter().map(|update| Fields::of(update.get())).find_map(|update| {
        if update.is("type", "removeRules") || update.is("behavior", "allow") {
            return None;
        }
        let text = |rule: Fields| match (rule.text("toolName")?, rule.text("ruleContent")) {
            (tool, Some(content)) if !content.is_empty() => Some(format!(
                "{tool}({})",
                content.replace('\\', "\\\\").replace('(', "\\(").replace(')', "\\)")
            )),
            (tool, _) => Some(tool),
        };
        let rules: Vec<_> =
            update.list("rules").into_iter().filter_map(|rule| text(Fields::of(rule.get()))).collect();
        let (_, cause) = dead_rule(&Vec::from_iter(rules.iter().map(String::as_str)), &[])?;
        Some(format!("updatedPermissions {cause}"))
    })
}

pub fn fault_in_hook_answer(event: &str, json: &str) -> Option<String> {
    if matches!(json, "{}" | "null") {
        return None;
    }
    let answer = Fields::of(json);
    let specific = answer.object("hookSpecificOutput");
    let is_unnamed = answer.raw("hookSpecificOutput").is_some() && !specific.is("hookEventName", event);
    let unnamed = is_unnamed.then(|| format!("hookSpecificOutput needs hookEventName: '{event}'"));
    let Some(guard) = Guard::of(event) else { return unnamed };

    let (decision, blocks) = (specific.object("decision"), answer.is("decision", "block"));
    let denies = specific.is("permissionDecision", "deny") || decision.is("behavior", "deny");
    let fault = unnamed
        .or_else(|| (!json.starts_with('{')).then(|| "it is not an object".into()))
        .or_else(|| fault_in(&answer, ANSWER))
        .or_else(|| fault_in(&specific, guard.schema()))
        .or_else(|| fault_in(&decision, PERMISSION))
        .or_else(|| dead_grant(&decision))
        .or_else(|| {
            let is_undecided = specific.raw("decision").is_some() && decision.raw("behavior").is_none();
            is_undecided.then(|| "decision needs a behavior".into())
        })
        .or_else(|| {
            let is_late =
                answer.is_true("async") && answer.iter().any(|(key, _)| !key.lossy().starts_with("async"));
            is_late.then(|| "beside async: true, all else is ignored".into())
        })
        .or_else(|| {
            let is_overruled = guard == Guard::Behavior || specific.raw("permissionDecision").is_some();
            (blocks && is_overruled && !denies).then(|| "decision: 'block' would have no effect here".into())
        })?;
    Some(format!("{fault}. Return {{}} to go on, or to refuse {}", guard.refusal(event, "why", false)))
}

fn fault_in(fields: &Fields, schema: Schema) -> Option<String> {
    let (mut acts, mut is_empty) = (false, true);
    for (key, value) in fields.iter().filter(|(key, _)| *key != "hookEventName") {
        is_empty = false;
        match schema.iter().find(|(name, _)| key == *name) {
            Some((name, kind)) if !kind.fits(value.get()) => return Some(format!("{name} must be {kind}")),
            Some((_, kind)) => acts |= !matches!(kind, Kind::Reason),
            None => match stray(&key.lossy(), schema) {
                None => {}
                fault => return fault,
            },
        }
    }
    (!is_empty && !acts).then(|| "it holds nothing that Claude Code acts on".into())
}

/// Why a key is a slip, and not just one that a newer CLI may know.
fn stray(key: &str, schema: Schema) -> Option<String> {
    let resembles = |name: &&str| near_miss(key, &[name]).is_some() || name.len() > 6 && is_typo(key, name);
    let names = |schema: Schema| {
        schema.iter().filter(|(_, kind)| !matches!(kind, Kind::Reason)).map(|(name, _)| *name)
    };
    if schema.iter().any(|(name, _)| *name == key) {
        return None;
    }
    if let Some(meant) = names(schema).find(resembles) {
        return Some(format!("{key} is misspelt: write {meant}"));
    }
    let mut others =
        names(PERMISSION).chain(["permissionDecision", "decision"]).chain(FOREIGN.iter().copied());
    others.any(|name| resembles(&name)).then(|| {
        format!("{key} has no effect here, where the keys are {}", Vec::from_iter(names(schema)).join(", "))
    })
}

impl Kind {
    fn fits(self, json: &str) -> bool {
        match self {
            Self::Boolean => matches!(json, "true" | "false"),
            Self::Number => json.parse::<f64>().is_ok(),
            Self::Text | Self::Reason => json.starts_with('"'),
            Self::Word(words) => serde_json::from_str(json).is_ok_and(|word| words.contains(&word)),
            Self::Object => json.starts_with('{'),
            Self::List => json.starts_with('['),
        }
    }
}

impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Boolean => f.write_str("true or false"),
            Self::Number => f.write_str("a number"),
            Self::Text | Self::Reason => f.write_str("a string"),
            Self::Word(words) => write!(f, "'{}'", words.join("' or '")),
            Self::Object => f.write_str("an object"),
            Self::List => f.write_str("an array"),
        }
    }
}
