//! Combines the managed sources into one.

use serde_json::Value;
use types::resolved_settings::{PolicySettingsOrigin as Origin, SettingsError};

use super::merge::{Layer, merge};
use super::report::Report;
use super::{Object, trust};

pub struct Policy {
    pub origin: Origin,
    pub settings: Object,
}

/// `admins` come highest first. `parent_merges` is the default for `parentSettingsBehavior`, and `below` is
/// what the unmanaged sources come to.
pub fn combine(
    admins: Vec<Policy>,
    parent: Option<Object>,
    parent_merges: bool,
    below: &Object,
    errors: &mut Vec<SettingsError>,
) -> Option<Policy> {
    let locks = Vec::from_iter(admins.iter().map(|admin| admin.settings.clone()));
    let admin = combine_admins(admins, below, errors);
    let Some(mut parent) = parent else { return admin };
    let report = &mut Report::managed(Origin::Parent, errors);
    let Some(Policy { origin, settings }) = admin else {
        trust::of_parent(&mut parent, &[], report);
        return (!parent.is_empty()).then_some(Policy { origin: Origin::Parent, settings: parent });
    };
    let behavior = settings.get("parentSettingsBehavior");
    if behavior.map_or(parent_merges, |behavior| behavior == "merge") {
        trust::of_parent(&mut parent, &locks, report);
        merge(&mut parent, settings, Layer::OverParent);
        return Some(Policy { origin, settings: parent });
    }
    displace(
        &parent,
        "an administrator's settings take its place, unless their parentSettingsBehavior is merge",
        report,
    );
    Some(Policy { origin, settings })
}

fn combine_admins(
    mut admins: Vec<Policy>,
    below: &Object,
    errors: &mut Vec<SettingsError>,
) -> Option<Policy> {
    let first = admins.iter().position(|admin| has_policy(&admin.settings))?;
    let mut admins = admins.drain(first..);
    let mut top = admins.next()?;
    let merges = top.settings.shift_remove("managedSourcesBehavior").is_some_and(|it| it == "merge");
    for Policy { origin, mut settings } in admins {
        let report = &mut Report::managed(origin, errors);
        settings.shift_remove("managedSourcesBehavior");
        inherit(&mut top, &mut settings, below);
        if merges {
            trust::of_lower_admin(&mut settings, report);
            if top.settings.contains_key("availableModels") {
                settings.shift_remove("modelOverrides");
            }
            merge(&mut settings, top.settings, Layer::OverAdmin);
            top.settings = settings;
        } else {
            displace(
                &settings,
                "a higher managed source takes its place, unless that has managedSourcesBehavior: merge",
                report,
            );
        }
    }
    Some(top)
}

/// Moves up the few settings that a lower administrator has a say in, however the sources combine.
fn inherit(top: &mut Policy, lower: &mut Object, below: &Object) {
    let days = |value: Option<&Value>| value.and_then(Value::as_f64).unwrap_or(30.0);
    lower.retain(|key, value| {
        let current = top.settings.get_mut(key);
        let wins = match (key.as_str(), current, &mut *value) {
            ("env", Some(Value::Object(higher)), Value::Object(variables)) => {
                variables.append(higher);
                true
            }
            ("env", ..) => true,
            ("cleanupPeriodDays", None, value) => days(Some(value)) > days(below.get(key)),
            ("forceRemoteSettingsRefresh", _, value) => value == true,
            ("forceLoginOrgUUID", ..) => top.origin == Origin::Remote,
            ("forceLoginMethod", _, value) => top.origin == Origin::Remote && value != "gateway",
            _ => false,
        };
        if wins {
            top.settings.insert(key.clone(), value.take());
        }
        !wins
    });
}

fn displace(settings: &Object, reason: &str, report: &mut Report) {
    if has_policy(settings) {
        report.add(report.fault(reason), super::Effect::SourceIgnored);
    }
}

/// Whether a source says anything, beyond how to combine it with others.
fn has_policy(settings: &Object) -> bool {
    fn is_blank(value: &Value) -> bool {
        value.as_object().is_some_and(|section| section.values().all(is_blank))
    }
    let is_control = |key: &str| matches!(key, "managedSourcesBehavior" | "wslInheritsWindowsSettings");
    settings.iter().any(|(key, value)| !is_control(key) && !is_blank(value))
}
