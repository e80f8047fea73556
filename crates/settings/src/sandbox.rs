//! Turns the sandbox's `allow`, `ask` and `deny` rules into the plain lists that the CLI enforces.

use std::collections::HashSet;

use serde_json::{Value, json};
use types::sandbox::{OneOrMore, SandboxPathAsk, SandboxPathDeny, SandboxRequestRule};
use types::shape::{Closed, Either, Shaped};

use super::report::Report;
use super::{Effect, Object, check, unite};

type Rule<T> = Either<String, Closed<T>>;

/// A restriction that can't be understood covers all that it may have meant, where it would otherwise be lost.
pub fn widen_broken_limits(settings: &mut Object, report: &mut Report) {
    with_section(settings, "sandbox", report, |sandbox, report| {
        with_section(sandbox, "network", report, |section, report| {
            let widened = take_broken::<SandboxRequestRule<OneOrMore>>(section, "deny", "domain", report);
            extend(section, "deny", widened.iter());
        });
        with_section(sandbox, "filesystem", report, |section, report| {
            if section.get("deny").is_none_or(Value::is_array) {
                let mut widened = take_broken::<SandboxPathDeny<OneOrMore>>(section, "deny", "path", report);
                widened.extend(take_broken::<SandboxPathAsk<OneOrMore>>(section, "ask", "path", report));
                extend(section, "deny", widened.iter());
            }
        });
    });
}

/// Removes the invalid rules whose subject is clear, and gives those subjects. Any host may have been meant.
fn take_broken<T: Shaped>(section: &mut Object, key: &str, subject: &str, report: &mut Report) -> Vec<Value> {
    let Some(list) = section.get_mut(key).filter(|list| !list.is_null()) else { return Vec::new() };
    let mut rules = match list.take() {
        Value::Array(rules) => rules,
        one => vec![one],
    };
    let (mut subjects, mut indices) = (Vec::new(), 0..);
    rules.retain(|rule| {
        let look = |report: &mut Report| check::value(&mut rule.clone(), Rule::<T>::SHAPE, report);
        let index = indices.next().unwrap_or_default();
        let Err(fault) = report.at_key(key, |report| report.at_index(index, look)) else { return true };
        match &rule[subject] {
            one @ Value::String(_) => subjects.push(one.clone()),
            Value::Array(all) if !all.is_empty() && all.iter().all(Value::is_string) => {
                subjects.extend(all.clone())
            }
            _ if subject == "domain" => subjects.push("*".into()),
            _ => return true,
        }
        report.add(fault, Effect::ValueReplaced);
        false
    });
    *list = rules.into();
    subjects
}

pub fn expand(settings: &mut Object, report: &mut Report) {
    with_section(settings, "sandbox", report, |sandbox, report| {
        with_section(sandbox, "filesystem", report, filesystem);
        with_section(sandbox, "network", report, network);
    });
}

/// The CLI keeps no sandbox section that says nothing.
pub fn tidy(settings: &mut Object) {
    if let Some(Value::Object(sandbox)) = settings.get_mut("sandbox") {
        let is_empty = |section: &Value| section.as_object().is_some_and(Object::is_empty);
        sandbox.retain(|key, it| {
            !(matches!(key.as_str(), "network" | "filesystem" | "credentials") && is_empty(it))
        });
        if sandbox.is_empty() {
            settings.shift_remove("sandbox");
        }
    }
}

fn with_section(parent: &mut Object, key: &str, report: &mut Report, edit: fn(&mut Object, &mut Report)) {
    if let Some(Value::Object(section)) = parent.get_mut(key) {
        report.at_key(key, |report| edit(section, report));
    }
}

fn filesystem(section: &mut Object, _: &mut Report) {
    let asks = section.contains_key("ask");
    let [allow, deny, ask] = ["allow", "deny", "ask"].map(|key| take_rules(section, key));
    let paths = |rule| subjects(rule, "path");
    extend(section, "allowWrite", allow.iter().flat_map(paths));
    let mut for_good = shut_for_good(section);
    for_good.extend(deny.iter().flat_map(paths).cloned());
    // A path stays shut until it is approved.
    let shut = || deny.iter().chain(&ask);
    extend(section, "denyWrite", shut().flat_map(paths));
    for key in ["denyRead", "deny"] {
        extend(section, key, shut().filter(|rule| rule.get("access").is_none()).flat_map(paths));
    }
    if asks {
        let single = ask
            .iter()
            .flat_map(|rule| paths(rule).iter().enumerate().map(move |(i, path)| one_ask(rule, i, path)));
        section.insert("ask".into(), single.filter(|rule| !for_good.contains(&rule["path"])).collect());
    }
}

/// The rule for one of its paths. Only so many get the `reason`, or a small file could fill the memory with copies.
fn one_ask(rule: &Value, index: usize, path: &Value) -> Value {
    let mut one = json!({ "path": path });
    for (key, value) in rule.as_object().into_iter().flatten() {
        if key != "path" && (key != "reason" || index < 100) {
            one[key] = value.clone();
        }
    }
    one
}

/// Drops the `ask` rules for paths that `other` denies outright, since no approval could open them.
pub fn drop_futile_asks(settings: &mut Object, other: &Object) {
    let asks = settings.get_mut("sandbox").and_then(|it| it.pointer_mut("/filesystem/ask"));
    if let Some(Value::Array(asks)) = asks
        && let Some(Value::Object(section)) = other.get("sandbox").and_then(|it| it.get("filesystem"))
    {
        let for_good = shut_for_good(section);
        asks.retain(|rule| !for_good.contains(&rule["path"]));
    }
}

fn shut_for_good(section: &Object) -> HashSet<Value> {
    let list = |key| section.get(key).and_then(Value::as_array).into_iter().flatten();
    let asked: HashSet<_> = list("ask").map(|rule| &rule["path"]).collect();
    list("denyRead").chain(list("denyWrite")).filter(|path| !asked.contains(path)).cloned().collect()
}

fn network(section: &mut Object, report: &mut Report) {
    let is_whole_host = |rule: &Value| {
        let has_bad_path = rule["path"].as_str().is_some_and(|path| !path.starts_with('/'));
        has_bad_path || ["access", "path", "when", "unless"].iter().all(|key| rule.get(key).is_none())
    };
    let (whole, partial): (Vec<_>, Vec<_>) = take_rules(section, "deny").into_iter().partition(is_whole_host);
    let written = whole.iter().flat_map(|rule| subjects(rule, "domain")).filter_map(Value::as_str);
    extend(section, "deniedDomains", Vec::from_iter(written.map(|it| host(it).into())).iter());
    if types::os() == "macos" {
        return extend(section, "deny", partial.iter());
    }
    if !partial.is_empty() {
        report.ignore("deny", "a rule for only some requests to a host works on macOS alone");
    }
    for key in ["allow", "ask"] {
        if section.shift_remove(key).is_some() {
            report.ignore(key, "it works on macOS alone");
        }
    }
}

/// The host of a rule that may be written as a URL. One that names none covers all.
fn host(written: &str) -> &str {
    let host = written.split_once("://").map_or(written, |(_, rest)| rest);
    host.split('/').next().filter(|host| !host.is_empty() && !host.contains(' ')).unwrap_or("*")
}

fn take_rules(section: &mut Object, key: &str) -> Vec<Value> {
    if let Some(Value::Array(rules)) = section.shift_remove(key) { rules } else { Vec::new() }
}

/// A rule is a string, or an object with one string or several under `key`.
fn subjects<'a>(rule: &'a Value, key: &str) -> &'a [Value] {
    match rule.get(key).unwrap_or(rule) {
        Value::Array(several) => several,
        one => std::slice::from_ref(one),
    }
}

fn extend<'a>(section: &mut Object, key: &str, items: impl Iterator<Item = &'a Value>) {
    let items = Vec::from_iter(items.cloned());
    if !items.is_empty()
        && let Value::Array(list) = section.entry(key).or_insert(json!([]))
    {
        unite(list, items);
    }
}
