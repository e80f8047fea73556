//! Finds guards that the CLI accepts without a word, though they can't work.
//!
//! Each reason is written to follow the place that it is about, as in "permission is misspelt: write permissions".

mod names;
mod shells;
#[cfg(test)]
mod tests;
mod tools;

use serde_json::Value;
use types::hook_event::HookEvent;
use types::settings::{HookGroup, Settings};
use types::shape::{Field, Shape, Shaped};

pub use self::names::{GUARD_KEYS, is_typo, near_miss, resembles};
pub use self::shells::{POWERSHELL, Shells};
pub use self::tools::{dead_matcher, dead_rule, split_rules};
use super::Object;
use super::report::Fault;

pub(crate) const LAX_MODES: [&str; 4] = ["default", "acceptEdits", "auto", "bypassPermissions"];

/// Misspelt or misplaced guard keys, and the deny rules, ask rules and matchers that can never match.
pub fn slips(settings: &Object) -> Vec<Fault> {
    let mut slips = Vec::from_iter(unknown_keys(settings).into_iter().filter_map(|unknown| {
        let reason = resembles(unknown.name, &unknown.known).filter(|_| may_restrict(unknown.value))?;
        Some(Fault { key: unknown.path, reason })
    }));
    for list in ["deny", "ask"] {
        let rules = items(settings.get("permissions").and_then(|permissions| permissions.get(list)));
        // An entry that is no string is a fault of another kind.
        let rules = Vec::from_iter(rules.iter().map(|rule| rule.as_str().unwrap_or("*")));
        if let Some((index, reason)) = dead_rule(&rules, &[]) {
            slips.push(Fault { key: format!("permissions.{list}[{index}]"), reason });
        }
    }
    slips.extend(dead_matchers(settings, true));
    slips
}

/// The like of [`slips`] in what guards nothing: other misspelt keys, and the matchers of hooks that only observe.
pub fn lesser_slips(settings: &Object) -> Vec<Fault> {
    let keys = unknown_keys(settings).into_iter().filter(|key| resembles(key.name, &key.known).is_none());
    let typos = keys.filter_map(|key| {
        let meant = key.known.iter().find(|known| is_typo(key.name, known))?;
        Some(Fault { key: key.path, reason: format!("is misspelt: write {meant}") })
    });
    typos.chain(dead_matchers(settings, false)).collect()
}

fn dead_matchers(settings: &Object, deciding: bool) -> Vec<Fault> {
    let mut slips = Vec::new();
    let is_wanted = |event: &str| HookEvent::matches_tools(event) && HookEvent::decides(event) == deciding;
    for (event, groups) in hooks(settings).filter(|(event, _)| is_wanted(event)) {
        for (index, group) in groups.iter().enumerate() {
            if let Some(reason) = group["matcher"].as_str().and_then(|matcher| dead_matcher(matcher, &[])) {
                slips.push(Fault { key: format!("hooks.{event}[{index}].matcher"), reason });
            }
        }
    }
    slips
}

/// The events in `settings.hooks` that can block something, each with its hooks.
pub fn deciding_hooks(settings: &Object) -> impl Iterator<Item = (&str, &[Value])> {
    hooks(settings).filter(|(event, groups)| HookEvent::decides(event) && !groups.is_empty())
}

fn hooks(settings: &Object) -> impl Iterator<Item = (&str, &[Value])> {
    let events = settings.get("hooks").and_then(Value::as_object).into_iter().flatten();
    events.map(|(event, groups)| (event.as_str(), items(Some(groups))))
}

/// Whether a value could hold an agent back. An empty list can't, nor can a grant.
pub fn may_restrict(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::String(text) => !text.is_empty() && !LAX_MODES.contains(&text.as_str()),
        Value::Array(items) => !items.is_empty(),
        Value::Object(members) => members.iter().any(|(key, value)| key != "allow" && may_restrict(value)),
        Value::Bool(_) | Value::Number(_) => true,
    }
}

/// A key that the settings' types don't have.
pub struct UnknownKey<'a> {
    pub path: String,
    pub name: &'a str,
    pub value: &'a Value,
    /// The keys that there are in its place.
    pub known: Vec<String>,
    /// Whether the CLI keeps such a key, for one that is newer than we are to use.
    pub is_kept: bool,
}

pub fn unknown_keys(settings: &Object) -> Vec<UnknownKey<'_>> {
    let mut found = Vec::new();
    walk(settings, Settings::SHAPE, "", &mut found);
    for (event, groups) in settings.get("hooks").and_then(Value::as_object).into_iter().flatten() {
        let path = format!("hooks.{event}");
        if !HookEvent::NAMES.contains(&event.as_str()) {
            let known = HookEvent::NAMES.iter().map(|name| name.to_string()).collect();
            found.push(UnknownKey { path, name: event, value: groups, known, is_kept: false });
        } else if HookEvent::decides(event) {
            for (index, group) in items(Some(groups)).iter().enumerate() {
                let Value::Object(group) = group else { continue };
                walk(group, HookGroup::SHAPE, &format!("{path}[{index}]."), &mut found);
            }
        }
    }
    found
}

fn walk<'a>(object: &'a Object, shape: &Shape, prefix: &str, found: &mut Vec<UnknownKey<'a>>) {
    let fields = shape.fields();
    if fields.is_empty() {
        return;
    }
    let known = Vec::from_iter(fields.iter().copied().map(Field::key));
    for (name, value) in object {
        let path = format!("{prefix}{name}");
        match (known.iter().position(|key| key == name), value) {
            (Some(index), Value::Object(inner)) => walk(inner, fields[index].shape, &(path + "."), found),
            (Some(_), _) => {}
            (None, _) => {
                let is_kept = shape.keeps_unknown_keys();
                found.push(UnknownKey { path, name, value, known: known.clone(), is_kept });
            }
        }
    }
}

fn items(list: Option<&Value>) -> &[Value] {
    list.and_then(Value::as_array).map_or(&[], Vec::as_slice)
}
