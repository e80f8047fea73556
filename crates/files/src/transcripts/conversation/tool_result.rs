//! `tool_result_meta`: why a tool did not run, what it did, and how its result is made up.

use crate::transcripts::entry::Entry;
use crate::transcripts::scan::Value;
use crate::transcripts::write::{self, Object};

const AUTO_MODE_DENIALS: &[&str] = &["automode-blocked", "automode-unavailable", "automode-parsing-error"];
const OTHER_DENIALS: &[&str] = &["user-rejected", "permission-rule", "interrupted", "cancelled"];

pub fn write_meta(marks: &mut Object, entry: &Entry) {
    let mut results = entry.message.blocks_of("tool_result");
    let (Some(result), None) = (results.next(), results.next()) else { return };

    let json = write::object(|meta| {
        write_outcome(meta, entry);
        if entry.tool_result_rewritten.is_set() {
            meta.flag("rewritten_by_plugin", true);
        } else {
            write_notes_on_text(meta, entry);
        }
        meta.flag("input_changed", entry.executed_input.get("sources").items().next().is_some());
    });
    if json != b"{}" {
        write::array(marks.key("tool_result_meta"), [result], |out, result| {
            Object::new(out).value("id", result.tool_use_id).spread(&json);
        });
    }
}

fn write_outcome(meta: &mut Object, entry: &Entry) {
    let (denial, decision) = (entry.tool_denial_kind, entry.permission_decision);
    if denial.is_any(AUTO_MODE_DENIALS) || denial.is_any(OTHER_DENIALS) {
        meta.value("non_execution_kind", denial);
    }
    meta.value("call_ended", entry.tool_call_ended);
    if let Some(refuser) = refuser(denial, decision).filter(|_| !entry.tool_denial_from_host.is_set()) {
        meta.name("refused_by", refuser).value("hook_framing", decision.get("hookFraming"));
    }
}

/// These don't hold for a text that a plugin has replaced.
fn write_notes_on_text(meta: &mut Object, entry: &Entry) {
    meta.value("remedy", entry.tool_result_remedy)
        .value("file_refusal", entry.tool_result_file_refusal)
        .value("write_kind", entry.tool_result_write_kind)
        .flag("input_invalid", entry.tool_input_invalid.is_true());
    if entry.tool_result_for_claude.items().next().is_some() {
        meta.value("for_claude", entry.tool_result_for_claude);
    }
    if entry.tool_refusal.members().next().is_some() {
        meta.value("denial_words", entry.tool_refusal);
    }
    if entry.tool_result_parts.items().next().is_some() && !entry.remote_sourced.is_set() {
        write::array(meta.key("parts"), entry.tool_result_parts.items(), |out, part| {
            Object::new(out).value("kind", part.get("kind")).value("length", part.get("length"));
        });
    }
}

fn refuser(denial: Value, decision: Value) -> Option<&'static str> {
    if denial.is_any(AUTO_MODE_DENIALS) {
        return Some("auto_mode");
    }
    if !decision.get("decision").is("reject") {
        return None;
    }
    let reason = decision.get("reasonType");
    if reason.is("hook") || decision.get("source").is("hook") {
        return Some("hook");
    }
    if reason.is("mode") && decision.get("reasonCode").is("mode:dontAsk") {
        return Some("dont_ask");
    }
    let is_rule = reason.is("rule") || reason.is("subcommandResults") && decision.get("ruleSource").is_set();
    (is_rule && !decision.get("notByDenyRule").is_true()).then_some("rule")
}
