//! Mends a hook's refusal that the CLI would not understand: it drops a malformed answer, and goes ahead.

use serde_json::json;
use serde_json::value::RawValue;
use types::json::{Text, raw};

use super::fields::Fields;
use super::io::Event;

pub struct Review {
    /// What to send instead.
    pub mended: Option<String>,
    pub warning: Event,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Ask,
    Deny,
}

/// Where an event's answer has its refusal.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    PermissionDecision,
    Behavior,
    Block,
}

/// What an answer means, wherever and however it says it.
#[derive(Default)]
struct Meaning {
    verdict: Option<Verdict>,
    reason: Option<Text>,
}

/// Has nothing to say about a well-formed answer.
pub fn review(event: &str, json: &str) -> Option<Review> {
    examine(event, json, true)
}

/// Takes a part of an answer, which is enough to refuse but not to allow.
pub fn refusal_in(event: &str, json: &str) -> Option<Review> {
    examine(event, json, false).filter(|review| review.mended.is_some())
}

fn examine(event: &str, json: &str, is_whole: bool) -> Option<Review> {
    let answer = Fields::of(json);
    let form = match event {
        "PreToolUse" | "PreModelSwitch" | "PreSkillShellCommand" => Some(Form::PermissionDecision),
        "PermissionRequest" => Some(Form::Behavior),
        "UserPromptSubmit" | "UserPromptExpansion" => Some(Form::Block),
        _ => None,
    };
    let mut meaning = Meaning { verdict: serde_json::from_str(json).ok().and_then(verdict_of), reason: None };
    meaning.gather(&answer, 3);
    let refusal = form.zip(meaning.verdict);
    let refusal =
        refusal.filter(|&(form, verdict)| verdict == Verdict::Deny || form == Form::PermissionDecision);
    let well_formed = is_whole && is_well_formed(event, &answer);

    let (mended, outcome) = match refusal {
        Some((form, verdict)) if well_formed && states(&answer, form, verdict) => return None,
        Some((form, verdict)) => {
            let mended = refuse(event, form, verdict, meaning.reason, &answer);
            let outcome = format!("It was taken to mean {mended}");
            (Some(mended), outcome)
        }
        None if well_formed => return None,
        None => {
            (None, format!("Claude Code may ignore it. hookSpecificOutput needs hookEventName: '{event}'"))
        }
    };
    let message = format!("A {event} hook gave an answer that does not fit HookJSONOutput. {outcome}");
    Some(Review { mended, warning: Event::Warning { code: "CLAUDE_SDK_HOOK_ANSWER_MALFORMED", message } })
}

fn verdict_of(word: String) -> Option<Verdict> {
    match word.trim().to_ascii_lowercase().as_str() {
        "deny" | "denied" | "block" | "blocked" | "reject" | "rejected" => Some(Verdict::Deny),
        "ask" => Some(Verdict::Ask),
        _ => None,
    }
}

impl Meaning {
    fn gather(&mut self, fields: &Fields, depth: u8) {
        for (name, value) in fields.iter() {
            let (name, json) = (name.lossy().replace('_', "").to_ascii_lowercase(), value.get());
            let verdict = match name.as_str() {
                "hookspecificoutput" | "decision" if depth > 1 && json.starts_with('{') => {
                    self.gather(&Fields::of(json), depth - 1);
                    None
                }
                "permissiondecision" | "decision" | "behavior" | "behaviour" => {
                    serde_json::from_str(json).ok().and_then(verdict_of)
                }
                "deny" | "denied" | "block" | "blocked" => (json == "true").then_some(Verdict::Deny),
                "allow" | "allowed" => (json == "false").then_some(Verdict::Deny),
                "permissiondecisionreason" | "reason" | "message" => {
                    self.reason = self.reason.take().or(serde_json::from_str(json).ok());
                    None
                }
                _ => None,
            };
            self.verdict = self.verdict.max(verdict);
        }
    }
}

/// Whether the fields that can spoil a refusal have the types that the CLI insists on.
fn is_well_formed(event: &str, answer: &Fields) -> bool {
    let all = |fields: &Fields, names: &[&str], starts: &[char]| {
        names.iter().filter_map(|name| fields.raw(name)).all(|value| value.get().starts_with(starts))
    };
    let specific = answer.object("hookSpecificOutput");
    let decision = specific.object("decision");
    all(answer, &["continue", "suppressOutput"], &['t', 'f'])
        && all(answer, &["stopReason", "systemMessage", "reason", "terminalSequence"], &['"'])
        && answer.raw("decision").is_none_or(|value| matches!(value.get(), r#""approve""# | r#""block""#))
        && (answer.raw("hookSpecificOutput").is_none()
            || specific.text("hookEventName").as_deref() == Some(event))
        && all(&specific, &["permissionDecision", "permissionDecisionReason", "additionalContext"], &['"'])
        && all(&specific, &["updatedInput"], &['{'])
        && all(&decision, &["message"], &['"'])
        && all(&decision, &["interrupt"], &['t', 'f'])
}

/// Whether the answer gives its verdict where the CLI looks for it, and nothing there overrides it.
fn states(answer: &Fields, form: Form, verdict: Verdict) -> bool {
    let specific = answer.object("hookSpecificOutput");
    let blocks = answer.text("decision").as_deref() == Some("block");
    !answer.is_true("async")
        && match form {
            Form::PermissionDecision => match specific.text("permissionDecision") {
                Some(decision) => decision == verdict.word(),
                None => blocks,
            },
            Form::Behavior => specific.object("decision").text("behavior").as_deref() == Some("deny"),
            Form::Block => blocks,
        }
}

impl Verdict {
    fn word(self) -> &'static str {
        match self {
            Self::Ask => "ask",
            Self::Deny => "deny",
        }
    }
}

fn refuse(event: &str, form: Form, verdict: Verdict, reason: Option<Text>, answer: &Fields) -> String {
    let reason: Box<RawValue> = raw(&reason.unwrap_or_else(|| format!("Stopped by a {event} hook").into()));
    let (event, verdict) = (json!(event), verdict.word());
    let specific = |fields: String| format!(r#""hookSpecificOutput":{{"hookEventName":{event},{fields}}}"#);
    let refusal = match form {
        Form::PermissionDecision => {
            specific(format!(r#""permissionDecision":"{verdict}","permissionDecisionReason":{reason}"#))
        }
        Form::Behavior => specific(format!(r#""decision":{{"behavior":"deny","message":{reason}}}"#)),
        Form::Block => format!(r#""decision":"block","reason":{reason}"#),
    };
    let halt = if answer.get("continue") == Some(false) { r#","continue":false"# } else { "" };
    format!("{{{refusal}{halt}}}")
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    fn mended(event: &str, answer: Value) -> Option<Value> {
        review(event, &answer.to_string())?.mended.map(|json| serde_json::from_str(&json).unwrap())
    }

    #[test]
    fn whatever_plainly_means_deny_denies() {
        let named = |mut fields: Value| {
            fields["hookEventName"] = "PreToolUse".into();
            json!({ "hookSpecificOutput": fields })
        };
        for answer in [
            json!({ "hookSpecificOutput": { "permissionDecision": "deny" } }),
            json!({ "hookSpecificOutput": { "hookEventName": "PostToolUse", "permissionDecision": "deny" } }),
            json!({ "hook_specific_output": { "permission_decision": "deny" } }),
            json!({ "behavior": "deny" }),
            json!({ "permissionDecision": "deny" }),
            json!({ "decision": "deny" }),
            json!({ "decision": "block", "reason": 5 }),
            json!({ "allow": false }),
            json!("deny"),
            named(json!({ "permissionDecision": "Deny" })),
            named(json!({ "permissionDecision": "deny", "permissionDecisionReason": null })),
            named(json!({ "decision": { "behavior": "deny" } })),
        ] {
            let sent = mended("PreToolUse", answer.clone()).unwrap_or_else(|| panic!("{answer}"));
            assert_eq!(sent["hookSpecificOutput"]["permissionDecision"], "deny", "{answer}");
            assert!(review("PreToolUse", &sent.to_string()).is_none(), "{sent}");
        }
    }

    #[test]
    fn each_event_gets_its_own_form_and_keeps_the_reason() {
        let answer = json!({ "behavior": "deny", "message": "no", "continue": false });
        let sent = mended("PermissionRequest", answer.clone()).unwrap();
        assert_eq!(sent["hookSpecificOutput"]["decision"], json!({ "behavior": "deny", "message": "no" }));
        let sent = mended("UserPromptSubmit", answer).unwrap();
        assert_eq!(sent, json!({ "decision": "block", "reason": "no", "continue": false }));
    }

    #[test]
    fn a_good_answer_is_left_alone() {
        let rewrite = json!({ "hookEventName": "PreToolUse", "updatedInput": { "behavior": "deny" } });
        for answer in
            [json!({}), json!(null), json!({ "decision": "block" }), json!({ "hookSpecificOutput": rewrite })]
        {
            assert!(review("PreToolUse", &answer.to_string()).is_none(), "{answer}");
        }
    }

    #[test]
    fn a_malformed_allow_is_reported_and_not_granted() {
        let review =
            review("PreToolUse", r#"{"hookSpecificOutput":{"permissionDecision":"allow"}}"#).unwrap();
        assert!(review.mended.is_none());
    }
}
