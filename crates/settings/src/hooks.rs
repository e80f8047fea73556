//! The `hooks` key. A broken hook costs only itself, unless it may have been meant to guard something: the CLI
//! won't apply a file's permissions without the hooks that limit them.

use serde_json::Value;
use types::hook_event::HookEvent;
use types::resolved_settings::Effect;
use types::settings::{HookGroup, HookHandler};
use types::shape::Shaped;

use super::report::{Fault, Report};
use super::{Object, check};

const GUARDS: &[&str] = &["PreToolUse", "PermissionRequest", "PreSkillShellCommand"];

/// Keys whose own keys are names of the user's choosing, and so no sign of a misplaced hook.
const FREE_FORM: &[&str] = &[
    "env",
    "enabledPlugins",
    "pluginConfigs",
    "extraKnownMarketplaces",
    "managedMcpServers",
    "mcpServers",
    "modelOverrides",
    "modelSettings",
    "skillOverrides",
];

/// Drops the broken hooks. Returns whether the source is still usable.
pub fn sift(settings: &mut Object, report: &mut Report) -> bool {
    let mut fatal = Vec::new();
    if !report.is_managed() {
        let others = settings.iter().filter(|(key, _)| *key != "hooks" && !FREE_FORM.contains(&key.as_str()));
        for (key, _) in others.filter(|(key, value)| may_guard(key, value, true)) {
            fatal.push(
                report.at_key(key, |report| report.fault("hooks belong under the top-level key hooks")),
            );
        }
    }
    if let Some(hooks) = settings.get_mut("hooks") {
        let kept = report.at_key("hooks", |report| events(hooks, &mut fatal, report));
        if !kept || !fatal.is_empty() {
            settings.shift_remove("hooks");
        }
    }
    let usable = fatal.is_empty() || report.is_managed();
    for mut fault in fatal {
        if usable {
            fault.reason += ", so none of these hooks runs";
        }
        report.add(fault, if usable { Effect::ValueIgnored } else { Effect::SourceIgnored });
    }
    usable
}

/// Whether anything is left to keep.
fn events(hooks: &mut Value, fatal: &mut Vec<Fault>, report: &mut Report) -> bool {
    let is_misshapen =
        looks_like_hook(hooks) || hooks.as_array().is_some_and(|items| items.iter().any(Value::is_object));
    let Some(events) = hooks.as_object_mut().filter(|_| !is_misshapen) else {
        let fault = report.fault("expected an object with a list for each hook event");
        if is_misshapen {
            fatal.push(fault)
        } else {
            report.add(fault, Effect::ValueIgnored)
        }
        return false;
    };
    let was_empty = events.is_empty();
    events.retain(|event, groups| {
        report.at_key(event, |report| {
            let is_guard = GUARDS.contains(&event.as_str()) && !groups.is_null();
            let is_listed = groups.is_array();
            if !is_guard && may_guard(event, groups, !is_listed) {
                fatal.push(report.fault("it holds hooks of another event"));
                return false;
            }
            let errors = report.errors.len();
            let mut faults = Vec::new();
            let kept = match groups {
                _ if !HookEvent::NAMES.contains(&event.as_str()) => {
                    Err(report.fault("there is no such event"))
                }
                Value::Array(groups) => {
                    sift_list(groups, &mut faults, report, group);
                    Ok(())
                }
                other => Err(report.mismatch("a list", other)),
            };
            let kept = kept.map_err(|fault| faults.push(fault)).is_ok();
            if is_guard && !faults.is_empty() {
                report.errors.truncate(errors);
                fatal.append(&mut faults);
            }
            faults.into_iter().for_each(|fault| report.add(fault, Effect::ValueIgnored));
            kept
        })
    });
    was_empty || !events.is_empty()
}

type Sifter = fn(&mut Value, &mut Vec<Fault>, &mut Report) -> Result<(), Fault>;

fn sift_list(items: &mut Vec<Value>, faults: &mut Vec<Fault>, report: &mut Report, sift: Sifter) {
    let mut indices = 0..;
    items.retain_mut(|item| {
        let outcome =
            report.at_index(indices.next().unwrap_or_default(), |report| sift(item, faults, report));
        outcome.map_err(|fault| faults.push(fault)).is_ok()
    });
}

fn group(group: &mut Value, faults: &mut Vec<Fault>, report: &mut Report) -> Result<(), Fault> {
    if let Some(Value::Array(handlers)) = group.get_mut("hooks") {
        let handler: Sifter = |handler, _, report| check::value(handler, HookHandler::SHAPE, report);
        report.at_key("hooks", |report| sift_list(handlers, faults, report, handler));
    }
    check::value(group, HookGroup::SHAPE, report)
}

/// Whether the value at `key` holds a guarding event, or with `or_any_hook` a hook whose event is unknown.
fn may_guard(key: &str, value: &Value, or_any_hook: bool) -> bool {
    if GUARDS.contains(&key) {
        return !value.is_null() && value.as_array().is_none_or(|groups| !groups.is_empty());
    }
    let or_any_hook = or_any_hook && !HookEvent::NAMES.contains(&key);
    match value {
        _ if or_any_hook && looks_like_hook(value) => true,
        Value::Array(items) => items.iter().any(|item| may_guard("", item, or_any_hook)),
        Value::Object(members) => members.iter().any(|(key, value)| may_guard(key, value, or_any_hook)),
        _ => false,
    }
}

fn looks_like_hook(value: &Value) -> bool {
    value.get("hooks").and_then(Value::as_array).is_some_and(|handlers| !handlers.is_empty())
}
