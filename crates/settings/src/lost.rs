//! Finds what a settings file asks for that the CLI has not loaded.
//!
//! The CLI reports a file that it drops whole, but not what the file held, and says nothing of a dropped rule or
//! hook. So the file is read here too. Nothing counts as lost if the CLI's own settings have it.

use std::fmt;

use serde::Serialize;
use serde_json::Value;
use types::hook_event::HookEvent;
use types::resolved_settings::{Object, ProvenanceEntry, ResolvedSettingSource, SettingsError};

use crate::report::Report;
use crate::{guards, parse, source};

/// Lists whose items can be dropped one by one, and whether they guard.
const LISTS: [(&str, bool); 5] = [
    ("permissions.deny", true),
    ("permissions.ask", true),
    ("deniedMcpServers", true),
    ("disabledMcpjsonServers", true),
    ("permissions.allow", false),
];
/// Values that restrict the agent, unless they are off.
const SWITCHES: [&str; 7] = [
    "sandbox",
    "agent",
    "allowedMcpServers",
    "disableAllHooks",
    "permissions.disableBypassPermissionsMode",
    "permissions.disableAutoMode",
    "permissions.defaultMode",
];

/// A settings file as the host sees it.
#[derive(Debug)]
pub struct SettingsFile {
    pub path: String,
    /// Its bytes, or why it can't be read.
    pub contents: Result<Vec<u8>, String>,
}

/// Something that was asked for, and is not in effect.
#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    /// A file, or the name of an option or setting.
    pub path: String,
    pub reason: String,
    pub fix: String,
    pub is_guard: bool,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}. {}", self.path, self.reason, self.fix)
    }
}

/// The CLI's answer to `get_settings`.
#[derive(Clone, Copy)]
pub struct Loaded<'a>(pub &'a Value);

impl<'a> Loaded<'a> {
    pub fn effective(self) -> &'a Value {
        &self.0["effective"]
    }

    pub fn source(self, name: &str) -> &'a Value {
        let source = items(&self.0["sources"]).iter().find(|source| source["source"] == name);
        source.map_or(&Value::Null, |source| &source["settings"])
    }

    pub fn sources(self) -> impl Iterator<Item = &'a Value> {
        items(&self.0["sources"]).iter().map(|source| &source["settings"])
    }

    pub fn rejected_files(self) -> Vec<String> {
        let files =
            items(&self.0["errors"]).iter().filter_map(|error| Some(error["file"].as_str()?.to_owned()));
        indexmap::IndexSet::<_>::from_iter(files).into_iter().collect()
    }

    fn objection_to(self, path: &str) -> Option<String> {
        let error = items(&self.0["errors"]).iter().find(|error| error["file"] == path)?;
        let text = |key: &str| error[key].as_str().unwrap_or_default();
        Some(format!("{}: {}", text("path"), text("message")).trim_start_matches(": ").into())
    }
}

/// Unless `is_local`, the CLI may run on another machine, where the same path holds another file.
pub fn review(file: &SettingsFile, loaded: Loaded, is_local: bool) -> Vec<Problem> {
    let problem =
        |reason, fix: &str, is_guard| Problem { path: file.path.clone(), reason, fix: fix.into(), is_guard };
    let parsed = file.contents.as_ref().map_err(String::clone).and_then(|bytes| parse::contents(bytes));
    let mut errors = Vec::new();
    let from = ProvenanceEntry { source: ResolvedSettingSource::Project, path: None, policy_origin: None };
    let kept = source::load(parsed.clone(), &mut Report::new(from, &mut errors)).map(Value::Object);
    let is_missing = |request: &Request| !request.is_met_by(loaded.effective());

    if let Some(objection) = loaded.objection_to(&file.path) {
        let bytes = file.contents.as_deref().ok().filter(|_| is_local || kept.is_none());
        let given = parsed.clone().ok().or_else(|| bytes.and_then(parse_leniently));
        let is_guard = match (bytes, &given) {
            (None, _) => true,
            (_, Some(given @ Value::Object(settings))) => {
                requests(given).iter().any(|request| request.is_guard && is_missing(request))
                    || !guards::slips(settings).is_empty()
            }
            (Some(bytes), _) => mentions_a_guard(bytes),
        };
        // For a syntax error, our own reason has the line.
        let cause = parsed.err().filter(|_| bytes.is_some()).unwrap_or(objection);
        let fix = "Correct the file, or leave it out of settingSources";
        return vec![problem(format!("Claude Code ignores this file, because {cause}"), fix, is_guard)];
    }

    let is_same_file =
        is_local || items(&loaded.0["sources"]).iter().any(|it| Some(&it["settings"]) == kept.as_ref());
    let Some(given) = parsed.ok().filter(|_| is_same_file) else { return Vec::new() };
    let kept = kept.unwrap_or_default();
    let slips = given.as_object().map(guards::slips).unwrap_or_default();
    let fix = "Correct it, or remove it";
    let mut problems =
        Vec::from_iter(slips.iter().map(|slip| problem(format!("{} {}", slip.key, slip.reason), fix, true)));
    let dropped =
        requests(&given).into_iter().filter(|request| !request.is_met_by(&kept) && is_missing(request));
    for Request { key, is_guard, .. } in
        dropped.filter(|it| !slips.iter().any(|slip| it.key.starts_with(&slip.key)))
    {
        problems.push(problem(
            format!("Claude Code ignores {key}{}", reason_for(&key, &errors)),
            fix,
            is_guard,
        ));
    }
    problems
}

fn reason_for(key: &str, errors: &[SettingsError]) -> String {
    let is_related = |other: &String| other.starts_with(key) || key.starts_with(other.as_str());
    let error = errors.iter().find(|error| error.key.as_ref().is_some_and(is_related));
    error.map(|error| format!(": {}", error.reason)).unwrap_or_default()
}

/// Reads past comments and trailing commas, only to see what the file was meant to say.
fn parse_leniently(bytes: &[u8]) -> Option<Value> {
    let mut text = String::from_utf8_lossy(bytes).into_owned();
    json_strip_comments::strip(&mut text).ok()?;
    parse::text(&text).ok()
}

/// For a file that can't be parsed at all. Dropping NULs is enough to find ASCII words in UTF-16.
fn mentions_a_guard(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes).replace('\0', "");
    let lists = LISTS.into_iter().filter_map(|(key, is_guard)| is_guard.then_some(key));
    let keys = Vec::from_iter(lists.chain(SWITCHES).filter_map(|key| key.rsplit('.').next()));
    text.split(|char: char| !char.is_alphanumeric())
        .any(|word| keys.contains(&word) || HookEvent::decides(word))
}

/// One thing that a file asks for.
struct Request<'a> {
    key: String,
    is_guard: bool,
    test: Test<'a>,
}

enum Test<'a> {
    Listed(&'static str, &'a Value),
    Set(&'static str),
    Hooked(&'a str, &'a Value),
}

impl Request<'_> {
    fn is_met_by(&self, settings: &Value) -> bool {
        match self.test {
            Test::Listed(key, item) => items(at(settings, key)).contains(item),
            Test::Set(key) => is_on(at(settings, key)),
            Test::Hooked(event, wanted) => {
                let mut handlers =
                    items(&settings["hooks"][event]).iter().flat_map(|group| items(&group["hooks"]));
                // The CLI leaves out the keys that it doesn't know.
                let is_part = |kept: &Object| kept.iter().all(|(key, value)| wanted.get(key) == Some(value));
                handlers.any(|handler| handler.as_object().is_some_and(is_part))
            }
        }
    }
}

fn requests(settings: &Value) -> Vec<Request<'_>> {
    let mut requests = Vec::new();
    for (list, is_guard) in LISTS {
        for (index, item) in items(at(settings, list)).iter().enumerate().filter(|(_, item)| is_on(item)) {
            let key = format!("{list}[{index}]");
            requests.push(Request { key, is_guard, test: Test::Listed(list, item) });
        }
    }
    for key in SWITCHES.into_iter().filter(|key| is_on(at(settings, key))) {
        let is_guard = !guards::LAX_MODES.iter().any(|mode| at(settings, key) == mode);
        requests.push(Request { key: key.into(), is_guard, test: Test::Set(key) });
    }
    for (event, groups) in settings["hooks"].as_object().into_iter().flatten() {
        let is_guard = HookEvent::decides(event);
        for (index, group) in items(groups).iter().enumerate() {
            for handler in items(group.get("hooks").unwrap_or(group)) {
                let key = format!("hooks.{event}[{index}]");
                requests.push(Request { key, is_guard, test: Test::Hooked(event, handler) });
            }
        }
    }
    requests
}

fn at<'a>(settings: &'a Value, key: &str) -> &'a Value {
    key.split('.').fold(settings, |value, name| &value[name])
}

fn is_on(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => false,
        Value::String(text) => !text.is_empty(),
        Value::Object(members) => !members.is_empty() && value["enabled"] != false,
        _ => true,
    }
}

/// The items of a list. Anything else that stands in its place is one item.
pub fn items(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        Value::Null => &[],
        other => std::slice::from_ref(other),
    }
}
