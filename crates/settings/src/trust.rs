//! Which settings each source is trusted with.

use std::collections::HashMap;

use serde_json::{Value, json};
use types::resolved_settings::{OverrideReport, ResolvedSettingSource};
use types::settings::Settings;
use types::shape::{Field, Shape, Shaped, Trait};

use super::merge::strictness;
use super::report::Report;
use super::{Object, constant};

/// Drops from a source that is not managed what counts only in a more trusted source.
pub fn of_unmanaged(settings: &mut Object, user: Option<&Object>, report: &mut Report) {
    let source = report.from.source;
    let is_repo = matches!(source, ResolvedSettingSource::Project | ResolvedSettingSource::Local);
    let objection = |field: Option<&Field>, value: &Value| {
        let field = field?;
        let users = || user.and_then(|user| user.get(&field.key()));
        field.find(|it| match it {
            Trait::PrevailsOverRepo(json)
                if is_repo && users() == Some(&constant(json)) && users() != Some(value) =>
            {
                Some("project and local settings can't undo the user's choice")
            }
            Trait::ManagedOnly => Some("it counts only in managed settings"),
            Trait::NotFromRepo if is_repo => Some("it does not count in project or local settings"),
            Trait::FromRepoAs(json) if is_repo && *value != constant(json) => {
                Some("this value does not count in project or local settings")
            }
            Trait::NotFromProject if source == ResolvedSettingSource::Project => {
                Some("it does not count in project settings")
            }
            _ => None,
        })
    };
    prune(settings, Settings::SHAPE, &objection, report);
}

/// Keeps the restrictions of the `managedSettings` option, as far as every one of `admins` leaves room for them.
pub fn of_parent(settings: &mut Object, admins: &[Object], report: &mut Report) {
    let attribution = restate(settings);
    let is_on = |path: &[&str]| {
        admins
            .iter()
            .filter_map(|admin| path[1..].iter().try_fold(admin.get(path[0])?, |value, key| value.get(key)))
            .any(|it| it == true)
    };
    let objection = |field: Option<&Field>, value: &Value| {
        let traits = field.map_or(&[][..], |field| field.traits);
        if traits.iter().any(|it| matches!(it, Trait::ClosedToParentBy(path) if is_on(path))) {
            return Some("an administrator has locked this list");
        }
        let restricts = traits.iter().any(|it| match it {
            Trait::FromParentAs(json) => *value == constant(json),
            other => *other == Trait::FromParent,
        });
        let is_section =
            field.is_some_and(|field| field.is(Trait::Salvaged) && !field.shape.fields().is_empty());
        (!restricts && !is_section).then_some("the managedSettings option takes only restrictions")
    };
    prune(settings, Settings::SHAPE, &objection, report);
    settings.extend([("attribution".into(), attribution.into())]);
    remove_empty_sections(settings);
}

/// Rewrites those of the parent's settings that count only in a narrower form. Gives what is left of `attribution`.
fn restate(settings: &mut Object) -> Object {
    if settings.shift_remove("disableAllHooks").is_some_and(|it| it == true) {
        settings.insert("allowManagedHooksOnly".into(), true.into());
    }
    settings.retain(|key, value| match key.as_str() {
        "strictPluginOnlyCustomization" => value != false && value != &json!([]),
        "deniedModels" | "blockedMarketplaces" => value != &json!([]),
        _ => true,
    });
    // The parent may hide a secret, but not have the proxy send it anywhere.
    if let Some(Value::Object(credentials)) =
        settings.get_mut("sandbox").and_then(|it| it.get_mut("credentials"))
    {
        if let Some(Value::Array(files)) = credentials.get_mut("files") {
            for file in files {
                *file = match file["mode"].as_str() {
                    Some("mask") => json!({ "path": file["path"], "mode": "mask", "injectHosts": [] }),
                    _ => json!({ "path": file["path"], "mode": "deny" }),
                };
            }
        }
        if let Some(Value::Array(variables)) = credentials.get_mut("envVars") {
            variables.retain(|variable| variable["mode"] == "deny");
            variables.iter_mut().for_each(|it| *it = json!({ "name": it["name"], "mode": "deny" }));
        }
        credentials.retain(|_, list| list != &json!([]));
    }
    let written = settings.shift_remove("attribution").unwrap_or_default();
    let wants_trailers = match written["commit"].as_str() {
        Some(text) => !text.is_empty(),
        None => {
            written.get("pr").is_some() || settings.shift_remove("includeCoAuthoredBy") != Some(false.into())
        }
    };
    let switches = [("commitTrailers", wants_trailers), ("sessionUrl", written["sessionUrl"] != false)];
    switches.into_iter().filter(|(_, is_on)| !is_on).map(|(key, _)| (key.into(), false.into())).collect()
}

/// Keeps what a lower administrator may add under `managedSourcesBehavior: "merge"`.
pub fn of_lower_admin(settings: &mut Object, report: &mut Report) {
    let objection = |field: Option<&Field>, value: &Value| {
        let field = field?;
        let loosens =
            field.strict_values().next().is_some() && strictness(field, value).is_none() && !value.is_array();
        (loosens || field.is(Trait::TopAdminOnly)).then_some("it counts only in the highest managed source")
    };
    prune(settings, Settings::SHAPE, &objection, report);
}

/// Drops what `managedSettingsOverride` can't set.
pub fn of_override(settings: &mut Object) -> OverrideReport {
    let mut report = OverrideReport::default();
    for field in Settings::SHAPE.fields().into_iter().filter(|field| field.is(Trait::NotFromOverride)) {
        report.ignored.extend(settings.shift_remove(&field.key()).map(|_| field.key()));
    }
    if let Some(Value::Object(plugins)) = settings.get_mut("enabledPlugins")
        && plugins.values().any(|enabled| enabled != false)
    {
        plugins.retain(|_, enabled| enabled == false);
        if plugins.is_empty() {
            settings.shift_remove("enabledPlugins");
        }
        report.ignored.push("enabledPlugins".into());
    }
    report.ignored.sort();
    report.refused.extend(settings.shift_remove("policyHelper").map(|_| "policyHelper".into()));
    report
}

type Objection<'a> = &'a dyn Fn(Option<&Field>, &Value) -> Option<&'static str>;

fn prune(settings: &mut Object, shape: &Shape, objection: Objection, report: &mut Report) {
    let fields: HashMap<_, _> = shape.fields().into_iter().map(|field| (field.key(), field)).collect();
    settings.retain(|key, value| {
        let field = fields.get(key).copied();
        if let Some(reason) = objection(field, value) {
            report.ignore(key, reason);
            return false;
        }
        if let (Value::Object(section), Some(field)) = (value, field)
            && !field.shape.fields().is_empty()
        {
            report.at_key(key, |report| prune(section, field.shape, objection, report));
        }
        true
    });
}

fn remove_empty_sections(settings: &mut Object) {
    settings.retain(|_, value| {
        value.as_object_mut().is_none_or(|section| {
            remove_empty_sections(section);
            !section.is_empty()
        })
    });
}

/// A server can turn Remote Control off, but not on.
pub fn of_server(settings: &mut Object, report: &mut Report) {
    const KEY: &str = "remoteControlAtStartup";
    if settings.get(KEY).is_some_and(|value| value == true) {
        settings.shift_remove(KEY);
        report.ignore(KEY, "this value does not count in settings from a server");
    }
}
