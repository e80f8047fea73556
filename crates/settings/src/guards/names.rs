//! Tells a key that was meant as a guard from one that is merely unknown.

/// The keys that restrict an agent, in the options and in settings.
#[rustfmt::skip]
pub const GUARD_KEYS: &[&str] = &[
    "abortController", "agent", "agents", "canUseTool", "disallowedTools", "hooks", "managedSettings",
    "maxBudgetUsd", "maxTurns", "permissionMode", "permissionPrompts", "permissionPromptToolName", "sandbox",
    "settings", "settingSources", "skills", "strictMcpConfig", "tools", "verbatimPrompts",
    "matcher", "onFailure", "permission_policy", "org_max_permission",
    "permissions", "deny", "ask", "defaultMode", "disableBypassPermissionsMode", "disableAutoMode",
    "denyInsteadOfPrompting", "blockReadsOutsideWorkingDirectories", "blockWritesOutsideWorkingDirectories",
    "allowManagedPermissionRulesOnly", "deniedMcpServers", "allowedMcpServers", "soft_deny", "hard_deny",
    "enabled", "allowUnsandboxedCommands", "network", "allowedDomains", "deniedDomains", "strictAllowlist",
    "filesystem", "denyRead", "denyWrite", "credentials", "files", "envVars",
];

/// Words that people write for a guard, and the keys that they may mean. The first that exists there is meant.
const SYNONYMS: &[(&str, &[&str])] = &[
    (
        "disallowedTools disallowTools deniedTools denyTools blockedTools disabledTools excludeTools \
         excludedTools forbiddenTools bannedTools deny denied denyList blockList blacklist disallow disallowed",
        &["disallowedTools", "deny", "permissions.deny", "settings.permissions.deny"],
    ),
    ("allowedTools enabledTools availableTools includeTools", &["tools"]),
    ("abortSignal signal", &["abortController"]),
    ("permissions", &["settings.permissions"]),
    ("permissionMode defaultMode", &["permissionMode", "defaultMode", "permissions.defaultMode"]),
    ("canUseTool permissionCallback permissionHandler onPermissionRequest", &["canUseTool"]),
    ("maxBudget budgetUsd maxCost maxCostUsd", &["maxBudgetUsd"]),
    ("maxSteps maxIterations", &["maxTurns"]),
    ("deniedDomains blockedDomains disallowedDomains", &["deniedDomains", "network.deniedDomains"]),
    ("allowedDomains allowedHosts", &["allowedDomains", "network.allowedDomains"]),
    ("denyRead", &["filesystem.denyRead"]),
    ("denyWrite", &["filesystem.denyWrite"]),
    ("PreToolUse onPreToolUse", &["PreToolUse", "hooks.PreToolUse"]),
];

/// Where none of their keys exists, these still can't be meant as anything but a guard.
const OUT_OF_PLACE: &[&str] = &["disallowedTools", "settings.permissions", "canUseTool"];

/// The known name that `name` differs from only in case, underscores or hyphens.
pub fn near_miss<'a>(name: &str, known: &'a [impl AsRef<str>]) -> Option<&'a str> {
    known.iter().map(AsRef::as_ref).find(|known| letters(known).eq(letters(name)))
}

/// What is wrong with `name`, which is none of the `known` keys, if it was meant as a guard.
/// The words follow the key, as in "is misspelt: write disallowedTools".
pub fn resembles(name: &str, known: &[impl AsRef<str>]) -> Option<String> {
    let known = || known.iter().map(AsRef::as_ref);
    let decides = |event: &str| types::hook_event::HookEvent::decides(event);
    let mut guards = known().filter(|key| GUARD_KEYS.contains(key) || decides(key));
    if let Some(meant) = guards.find(|guard| is_typo(name, guard) && !GUARD_KEYS.contains(&name)) {
        return Some(format!("is misspelt: write {meant}"));
    }
    let is_name = |word: &str| letters(word).eq(letters(name));
    let Some((_, keys)) = SYNONYMS.iter().find(|(words, _)| words.split(' ').any(is_name)) else {
        return ["sandbox", "hooks"].contains(&name).then(|| MISPLACED.into());
    };
    match keys.iter().find(|key| known().any(|known| key.split('.').next() == Some(known))) {
        Some(meant) => Some(format!("has no effect: write {meant}")),
        None => OUT_OF_PLACE.contains(&keys[0]).then(|| MISPLACED.into()),
    }
}

const MISPLACED: &str = "has no effect here: move it to where the options or settings take it";

/// Whether `name` is `meant` but for case and one slip of the fingers, or two in a long name.
pub fn is_typo(name: &str, meant: &str) -> bool {
    let [name, meant] = [name, meant].map(|text| String::from_iter(letters(text)));
    let edits = if meant.len() < 10 { 1 } else { 2 };
    // The cheap tests come first, since a name can be of any length.
    let is_close = name.chars().next() == meant.chars().next() && name.len().abs_diff(meant.len()) <= edits;
    is_close && strsim::osa_distance(&name, &meant) <= edits
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|char| !matches!(char, '_' | '-')).map(|char| char.to_ascii_lowercase())
}
