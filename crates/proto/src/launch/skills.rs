//! The permission rules that approve the `skills` option's skills.

use types::json::Text;
use types::options::Skills;

use super::Refusal;

pub fn rules(skills: &Skills) -> Result<Vec<String>, Refusal> {
    let Skills::Named(names) = skills else { return Ok(vec!["Skill".into()]) };
    let rule = |name| match fault(name) {
        Some(fault) => {
            Err(Refusal::Invalid(format!("Invalid skill name {name:?} in options.skills: {fault}")))
        }
        None => Ok(format!("Skill({name})")),
    };
    names.iter().map(rule).collect()
}

/// A name goes inside a rule, in a list of rules. It must not become a pattern or another rule there.
fn fault(name: &Text) -> Option<&'static str> {
    let Ok(name) = str::from_utf8(name.as_ref()) else { return Some("it has an unpaired surrogate") };
    let trimmed = name.trim_matches(|char: char| char.is_whitespace() || char == '\u{FEFF}');
    Some(if trimmed.is_empty() {
        "a name must be non-empty"
    } else if name == "*" {
        "for every skill, write skills: 'all'"
    } else if name.ends_with(":*") || name.ends_with(" *") {
        "a wildcard matches nothing here, so give each skill's whole name"
    } else if trimmed != name {
        "it begins or ends with whitespace"
    } else if name.starts_with('/') {
        "write it without the slash"
    } else if name.contains(|char: char| char.is_control() || "(),".contains(char)) {
        "a name can't have parentheses, commas or control characters"
    } else if name.ends_with('\\') || name.contains(r"\\") {
        "a backslash can't come last or be doubled"
    } else {
        return None;
    })
}
