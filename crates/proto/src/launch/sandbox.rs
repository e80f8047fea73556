//! Merges the `sandbox` option into the `sandbox` block of inline settings.
//!
//! The option wins, but neither side's restrictions are lost, and nothing stays that would undo the option's.

use std::collections::HashSet;

use types::json::Json;

const REPLACED_WHOLE: [&str; 2] = ["ripgrep", "network.tlsTerminate"];
/// Two names for one list. Under either name, the option's list takes the place of the settings'.
const SAME_LISTS: [(&str, [&str; 2]); 2] =
    [("filesystem", ["allow", "allowWrite"]), ("network", ["allow", "allowedDomains"])];
const COMBINED: [&str; 9] = [
    "filesystem.denyRead",
    "filesystem.denyWrite",
    "filesystem.deny",
    "filesystem.ask",
    "network.deniedDomains",
    "network.deny",
    "network.ask",
    "credentials.files",
    "credentials.envVars",
];

pub fn merge(mut base: Json, option: Json, folders: &Folders) -> Json {
    drop_loopholes(&mut base, &option, folders);
    overlay(base, option, "")
}

fn overlay(base: Json, option: Json, path: &str) -> Json {
    match (base, option) {
        (Json::Object(mut base), Json::Object(option)) if !REPLACED_WHOLE.contains(&path) => {
            for (key, value) in option {
                let path = if path.is_empty() { key.to_string() } else { format!("{path}.{key}") };
                let slot = base.entry(key).or_insert(Json::Null);
                *slot = overlay(std::mem::replace(slot, Json::Null), value, &path);
            }
            Json::Object(base)
        }
        (Json::Array(base), Json::Array(option)) if COMBINED.contains(&path) => {
            let mut seen = HashSet::new();
            let is_new =
                |item: &Json| if let Json::String(text) = item { seen.insert(text.clone()) } else { true };
            Json::Array(base.into_iter().chain(option).filter(is_new).collect())
        }
        (_, option) => option,
    }
}

fn drop_loopholes(base: &mut Json, option: &Json, folders: &Folders) {
    let at = |section: &str, key: &str| option.get(section)?.get(key);
    let items = |section, key| at(section, key).map_or(&[][..], Json::items);

    for (section, names) in SAME_LISTS {
        if let (Some(base), true) =
            (base.get_mut(section), names.iter().any(|name| at(section, name).is_some()))
        {
            names.into_iter().for_each(|name| _ = base.remove(name));
        }
    }

    if let Some(filesystem) = base.get_mut("filesystem") {
        let guards_files = option.get("filesystem").is_some()
            || !items("credentials", "files").is_empty()
            || at("credentials", "preset") == Some(&Json::String("standard".into()));
        if guards_files && filesystem.get("disabled") == Some(&Json::Bool(true)) {
            filesystem.remove("disabled");
        }
        if let Some(Json::Array(allowed)) = filesystem.get_mut("allowRead") {
            let rules = ["denyRead", "deny", "ask"].into_iter().flat_map(|key| items("filesystem", key));
            let closed =
                Vec::from_iter(rules.flat_map(paths_closed_to_reads).flat_map(|path| folders.readings(path)));
            let reopens = |place: &Place| closed.iter().any(|closed| place.opens(closed));
            allowed.retain(|path| !folders.readings(path).iter().any(reopens));
        }
    }

    let guards_network =
        ["allowedDomains", "allow", "ask", "deny"].into_iter().any(|key| at("network", key).is_some())
            || at("network", "strictAllowlist") == Some(&Json::Bool(true))
            || !items("network", "deniedDomains").is_empty();
    if let (Some(network), true) = (base.get_mut("network"), guards_network) {
        // What goes these ways is not checked against the option's lists.
        for bypass in ["httpProxyPort", "socksProxyPort", "trustGitOverSsh"] {
            network.remove(bypass);
        }
    }
}

/// A rule is a path, or an object with one path or several.
fn paths_closed_to_reads(rule: &Json) -> &[Json] {
    match rule.get("path").unwrap_or(rule) {
        _ if rule.get("access") == Some(&Json::String("write".into())) => &[],
        Json::Array(paths) => paths,
        path => std::slice::from_ref(path),
    }
}

/// What the paths in sandbox rules may start from.
pub struct Folders {
    home: String,
    cwd: String,
}

impl Folders {
    pub fn new(home: Option<&str>, host_cwd: Option<&str>, cwd: Option<&str>) -> Self {
        let cwd = std::path::Path::new(host_cwd.unwrap_or_default()).join(cwd.unwrap_or_default());
        Self { home: home.unwrap_or("~").into(), cwd: cwd.to_string_lossy().into() }
    }

    /// Each place that a rule's path could mean. In doubt, an allowance is dropped.
    fn readings(&self, path: &Json) -> Vec<Place> {
        let Json::String(path) = path else { return Vec::new() };
        let path = path.lossy();
        let path = path.strip_suffix("/**").unwrap_or(&path);
        match path.strip_prefix('~') {
            Some(rest) => vec![Place::new(&format!("{}{rest}", self.home))],
            None if path.is_empty() || path.starts_with('/') => vec![Place::new(path)],
            None => vec![Place::new(path), Place::new(&format!("{}/{path}", self.cwd))],
        }
    }
}

struct Place {
    /// Up to the first wildcard. In lower case, as some file systems ignore case.
    folders: Vec<String>,
    /// All of them, for a denied path, whose wildcards are not expanded.
    literal: Vec<String>,
}

impl Place {
    fn new(path: &str) -> Self {
        let mut literal = Vec::new();
        for name in path.split(['/', '\\']) {
            match name {
                "" | "." => {}
                ".." => drop(literal.pop()),
                name => literal.push(name.to_lowercase()),
            }
        }
        let folders =
            literal.iter().take_while(|name| !name.contains(['*', '?', '[', '{'])).cloned().collect();
        Self { folders, literal }
    }

    /// Whether allowing this place could reopen some of the denied one.
    fn opens(&self, denied: &Self) -> bool {
        let has_wildcard = self.folders.len() < self.literal.len();
        self.literal.starts_with(&denied.literal) || has_wildcard && denied.literal.starts_with(&self.folders)
    }
}
