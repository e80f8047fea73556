//! One source, from its JSON to the settings that the CLI keeps of it.

use serde_json::{Value, json};
use types::resolved_settings::Effect;
use types::settings::Settings;
use types::shape::{Shaped, is_word};

use super::report::Report;
use super::{Object, check, hooks, sandbox};

const ALIASES: [(&str, &str); 2] = [
    ("additionalMarketplaces", "extraKnownMarketplaces"),
    ("allowedMarketplaces", "strictKnownMarketplaces"),
];

/// `None` if the whole source is ignored.
pub fn load(parsed: Result<Value, String>, report: &mut Report) -> Option<Object> {
    let fault = match parsed {
        Ok(Value::Object(settings)) if settings.is_empty() => return Some(settings),
        Ok(Value::Object(settings)) => return checked(settings, report),
        Ok(other) => report.mismatch("an object", &other),
        Err(reason) => report.fault(reason),
    };
    report.add(fault, Effect::SourceIgnored);
    None
}

fn checked(mut settings: Object, report: &mut Report) -> Option<Object> {
    respell(&mut settings, report);
    sandbox::widen_broken_limits(&mut settings, report);
    let hooks_are_usable = hooks::sift(&mut settings, report);
    if !(check::source(&mut settings, Settings::SHAPE, report) && hooks_are_usable) {
        return None;
    }
    sandbox::expand(&mut settings, report);
    Some(settings)
}

/// Rewrites the values that have a second spelling.
fn respell(settings: &mut Object, report: &mut Report) {
    for (alias, key) in ALIASES {
        match settings.shift_remove(alias) {
            Some(_) if settings.get(key).is_some_and(|value| !value.is_null()) => {
                report.ignore(alias, &format!("it is another name for {key}, which is set too"));
            }
            Some(value) => _ = settings.insert(key.into(), value),
            None => {}
        }
    }
    if let Some(Value::Object(variables)) = settings.get_mut("env") {
        variables.values_mut().for_each(|value| *value = stringify(value).into());
    }
    for key in ["enabledMcpjsonServers", "disabledMcpjsonServers"] {
        if let Some(name) = settings.get_mut(key).filter(|_| !report.is_managed())
            && name.as_str().is_some_and(|name| is_word(name, "-_"))
        {
            *name = json!([name]);
        }
    }
    if let Some(switch @ Value::Bool(_)) = settings.get_mut("disableDeepLinkRegistration") {
        *switch = if *switch == true { "disable".into() } else { Value::Null };
    }
    if let Some(Value::Object(marketplaces)) = settings.get_mut("extraKnownMarketplaces") {
        marketplaces.retain(|key, entry| {
            let fits = entry["source"]["source"] != "settings" || entry["source"]["name"] == **key;
            if !fits {
                report.at_key("extraKnownMarketplaces", |report| {
                    report.ignore(key, "its name must equal its key")
                });
            }
            fits
        });
    }
    if let Some(attribution @ Value::Bool(_)) = settings.get_mut("attribution") {
        let none = json!({ "commit": "", "pr": "", "sessionUrl": false });
        *attribution = if *attribution == true { json!({}) } else { none };
    }
    if let Some(mode) = settings.get_mut("permissions").and_then(|it| it.get_mut("defaultMode"))
        && mode == "manual"
    {
        *mode = "default".into();
    }
}

/// JavaScript's `String(value)`.
fn stringify(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Object(_) => "[object Object]".into(),
        Value::Array(items) => {
            Vec::from_iter(items.iter().map(|it| if it.is_null() { String::new() } else { stringify(it) }))
                .join(",")
        }
        _ => match value.as_f64() {
            Some(0.0) => "0".into(),
            Some(number) if number.abs() >= 1e21 => format!("{number:e}").replace('e', "e+"),
            Some(number) if number.abs() < 1e-6 => format!("{number:e}"),
            Some(number) => number.to_string(),
            None => value.to_string(),
        },
    }
}
