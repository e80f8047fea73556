//! Tells what a person typed from the other things that the CLI saves as user entries.

use std::ops::Range;

use types::json::Text;

use super::entry::Entry;

/// In UTF-16 units.
const MAX_LENGTH: usize = 200;
pub const INTERRUPTION: &str = "[Request interrupted by user";

/// What a user entry offers as a session's name. Each text is one short line.
#[derive(Default)]
pub struct Prompt {
    pub typed: Option<Text>,
    pub command: Option<Text>,
    /// Text that starts with a tag, which is most often context that a host put before the prompt.
    pub tagged: Option<Text>,
    pub has_image: bool,
    pub has_document: bool,
}

impl Prompt {
    pub fn of(entry: &Entry) -> Option<Self> {
        let message = &entry.message;
        let is_written_by_cli = entry.is_meta.is_true() || entry.is_compact_summary.is_true();
        if !entry.kind.is("user") || is_written_by_cli || message.has("tool_result") {
            return None;
        }
        let mut prompt = Self {
            has_image: message.has("image"),
            has_document: message.has("document"),
            ..Self::default()
        };
        for text in message.texts().filter_map(|text| text.text()) {
            // A lone surrogate and its replacement are both three bytes, so ranges in one fit the other.
            let readable = text.lossy();
            let whole = trimmed(&readable, 0..readable.len());
            let start = &readable[whole.clone()];
            if let Some(name) = between(&readable, "<command-name>", "</command-name>") {
                prompt.command.get_or_insert_with(|| one_line("", &text, name));
            } else if let Some(input) = between(&readable, "<bash-input>", "</bash-input>") {
                prompt.typed = Some(one_line("! ", &text, trimmed(&readable, input)));
            } else if starts_with_tag(start) {
                prompt.tagged.get_or_insert_with(|| one_line("", &text, whole));
            } else if !start.is_empty() && !start.starts_with(INTERRUPTION) {
                prompt.typed = Some(one_line("", &text, whole));
            }
            if prompt.typed.is_some() {
                break;
            }
        }
        Some(prompt)
    }
}

/// As JavaScript's `trim`.
pub fn trim(text: &Text) -> Text {
    let readable = text.lossy();
    Text::from_wtf8(text.as_ref()[trimmed(&readable, 0..readable.len())].into())
}

fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let is_space = |char: char| char == '\u{FEFF}' || char.is_whitespace() && char != '\u{85}';
    let rest = text[range.clone()].trim_start_matches(is_space);
    let start = range.end - rest.len();
    start..start + rest.trim_end_matches(is_space).len()
}

fn between(text: &str, open: &str, close: &str) -> Option<Range<usize>> {
    let start = text.find(open)? + open.len();
    Some(start..start + text[start..].find(close)?)
}

fn starts_with_tag(text: &str) -> bool {
    let Some(name) = text.strip_prefix('<') else { return false };
    let after =
        name.trim_start_matches(|char: char| char.is_ascii_alphanumeric() || matches!(char, '_' | '-'));
    name.starts_with(|char: char| char.is_ascii_lowercase())
        && after.starts_with(|char: char| char == '>' || char.is_whitespace())
}

fn one_line(prefix: &str, text: &Text, range: Range<usize>) -> Text {
    let readable = text.lossy();
    let mut length = 0;
    let cut = readable[range.clone()].char_indices().find(|(_, char)| {
        length += char.len_utf16();
        length > MAX_LENGTH
    });
    let (kept, suffix) = match cut {
        Some((at, _)) => (trimmed(&readable, range.start..range.start + at), "…"),
        None => (range, ""),
    };
    let line = text.as_ref()[kept].iter().map(|&byte| if byte == b'\n' { b' ' } else { byte });
    Text::from_wtf8(prefix.bytes().chain(line).chain(suffix.bytes()).collect())
}
