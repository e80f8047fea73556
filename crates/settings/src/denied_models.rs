//! Which model names the entries of `deniedModels` block.

use serde_json::Value;
use types::resolved_settings::DeniedModelsMatch;

use super::report::describe;

const FAMILIES: [&str; 4] = ["opus", "sonnet", "haiku", "fable"];
/// Aliases whose model changes with the release.
const MOVING: [&str; 3] = ["best", "default", "opusplan"];
const REGIONS: [&str; 7] = ["us.", "eu.", "apac.", "jp.", "au.", "us-gov.", "global."];

pub fn matches(models: &Value, entries: &Value) -> DeniedModelsMatch {
    let mut warnings = indexmap::IndexSet::new();
    let entries = if entries.is_null() { Vec::new() } else { names(entries, "deniedModels", &mut warnings) };
    let entries = Vec::from_iter(entries.into_iter().flatten().filter_map(|written| {
        let (entry, note) = Entry::read(written);
        warnings.extend(note.map(|note| format!("{written:?} {note}")));
        entry
    }));
    let is_denied = |model: &str| {
        let name = normalize(model);
        let id = Id::read(&name);
        entries.iter().any(|entry| entry.blocks(&name, id.as_ref()))
    };
    let denied =
        names(models, "models", &mut warnings).into_iter().map(|it| it.is_some_and(is_denied)).collect();
    DeniedModelsMatch { denied, warnings: warnings.into_iter().collect() }
}

fn names<'a>(list: &'a Value, what: &str, warnings: &mut impl Extend<String>) -> Vec<Option<&'a str>> {
    let Some(items) = list.as_array() else {
        warnings.extend([format!("{what} is {}, not a list, so nothing is matched", describe(list))]);
        return Vec::new();
    };
    let strays = items.iter().filter(|item| !item.is_string());
    warnings.extend(strays.map(|item| format!("{what} holds {}, which is no model name", describe(item))));
    items.iter().map(Value::as_str).collect()
}

/// Lower case, and without a context size such as `[1m]`.
fn normalize(name: &str) -> String {
    name.trim().to_lowercase().replace("[1m]", "").replace("[2m]", "")
}

enum Entry {
    Family(&'static str),
    Version(Id),
    Exact(String),
}

impl Entry {
    /// The entry, unless it is ignored, and a note if its reach may surprise.
    fn read(written: &str) -> (Option<Self>, Option<String>) {
        let name = normalize(written);
        let size_note = (name.len() < written.trim().len()).then(|| "blocks every context size".into());
        if name.is_empty() {
            return (None, Some("is empty, and ignored".into()));
        }
        if MOVING.contains(&name.as_str()) {
            return (
                None,
                Some("is ignored, because the model it stands for changes: name the model".into()),
            );
        }
        if let Some(family) = FAMILIES.into_iter().find(|family| *family == name) {
            return (Some(Self::Family(family)), size_note);
        }
        match Id::read(&name).or_else(|| Id::read(&format!("claude-{name}"))) {
            Some(id) if !id.suffix.is_empty() && is_spelling(&id.suffix) => {
                let note = format!("blocks that version with or without {:?}", id.suffix);
                (Some(Self::Version(Id { suffix: String::new(), ..id })), Some(note))
            }
            Some(id) => (Some(Self::Version(id)), size_note),
            None => {
                let note = "is no known family or versioned id, so it blocks only that very name";
                (Some(Self::Exact(name)), Some(note.into()))
            }
        }
    }

    fn blocks(&self, name: &str, id: Option<&Id>) -> bool {
        match self {
            Self::Family(family) => {
                name.split(|char: char| !char.is_ascii_alphanumeric()).any(|it| it == *family)
            }
            Self::Exact(exact) => name == exact,
            Self::Version(entry) => id.is_some_and(|id| {
                let extends = id.suffix.strip_prefix(&entry.suffix).is_some_and(is_suffix);
                let has_minor = entry.minor.is_none_or(|minor| minor == id.minor.unwrap_or(0));
                id.family == entry.family && id.major == entry.major && has_minor && extends
            }),
        }
    }
}

/// A name such as `claude-opus-5-5-20260101`, or `claude-3-5-sonnet` in the old order.
struct Id {
    family: String,
    major: u8,
    minor: Option<u8>,
    suffix: String,
}

impl Id {
    fn read(name: &str) -> Option<Self> {
        let name = name.rsplit('/').next()?;
        let bedrock = REGIONS.iter().find_map(|region| name.strip_prefix(region)).unwrap_or(name);
        let rest = bedrock.strip_prefix("anthropic.").unwrap_or(name).strip_prefix("claude")?;
        let (family, (major, minor, suffix)) = match word(rest, char::is_ascii_lowercase) {
            Some((family, rest)) => (family, version(rest)?),
            None => {
                let (major, minor, rest) = version(rest)?;
                let (family, suffix) = word(rest, char::is_ascii_lowercase)?;
                (family, (major, minor, suffix))
            }
        };
        is_suffix(suffix).then(|| Self { family: family.into(), major, minor, suffix: suffix.into() })
    }
}

/// Splits off `-` and the run of `allowed` characters after it.
fn word(text: &str, allowed: fn(&char) -> bool) -> Option<(&str, &str)> {
    let text = text.strip_prefix('-')?;
    Some(text.split_at(text.find(|char| !allowed(&char)).unwrap_or(text.len())))
        .filter(|(word, _)| !word.is_empty())
}

fn version(text: &str) -> Option<(u8, Option<u8>, &str)> {
    let number = |text| {
        let (digits, rest) = word(text, char::is_ascii_digit).filter(|(digits, _)| digits.len() <= 2)?;
        Some((digits.parse().ok()?, rest))
    };
    let (major, rest) = number(text)?;
    Some(number(rest).map_or((major, None, rest), |(minor, rest)| (major, Some(minor), rest)))
}

fn is_suffix(text: &str) -> bool {
    text.is_empty() || text.starts_with(['-', '@'])
}

/// Whether a suffix names the same model: `-fast` or `-latest`, then a revision and a date.
fn is_spelling(suffix: &str) -> bool {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let rest = suffix.strip_prefix("-fast").or(suffix.strip_prefix("-latest")).unwrap_or(suffix);
    is_suffix(rest)
        && rest.split(['-', '@']).skip(1).all(|part| match part.strip_prefix('v') {
            Some(revision) => revision.splitn(2, ':').all(is_number),
            None => part.len() == 8 && is_number(part),
        })
}
