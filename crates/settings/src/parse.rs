//! Bytes to JSON, accepting what the CLI accepts.

use indexmap::IndexMap;
use serde_json::Value;
use serde_json::value::RawValue;
use types::json::Text;

const MAX_DEPTH: usize = 100;

/// The CLI reads UTF-8 and little-endian UTF-16, and no other encoding.
pub fn contents(bytes: &[u8]) -> Result<Value, String> {
    match bytes {
        [0xFF, 0xFE, rest @ ..] => {
            let units = Vec::from_iter(rest.as_chunks().0.iter().copied().map(u16::from_le_bytes));
            text(&String::from_utf16_lossy(&units))
        }
        _ if bytes.contains(&0) => Err("it holds NUL bytes: save it as UTF-8".into()),
        _ => text(&String::from_utf8_lossy(bytes)),
    }
}

pub fn text(text: &str) -> Result<Value, String> {
    let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
    if text.trim().is_empty() {
        return Ok(Value::Object(Default::default()));
    }
    serde_json::from_str(text)
        .and_then(|raw| value(raw, 0))
        .map_err(|error| format!("it is not valid JSON: {error}{}", hint(text.as_bytes(), &error)))
}

/// Names the two habits that people bring from other formats.
fn hint(text: &[u8], error: &serde_json::Error) -> &'static str {
    let lines = text.split_inclusive(|byte| *byte == b'\n').take(error.line().saturating_sub(1));
    let offset = lines.map(<[u8]>::len).sum::<usize>() + error.column().saturating_sub(1);
    match text.split_at_checked(offset) {
        Some((_, [b'/', ..])) => " (comments are not allowed)",
        Some((before, [b'}' | b']', ..])) if before.trim_ascii_end().ends_with(b",") => {
            " (remove the trailing comma)"
        }
        _ => "",
    }
}

/// `Value` itself refuses lone surrogates and numbers such as `1e999`, which the CLI takes.
fn value(raw: &RawValue, depth: usize) -> serde_json::Result<Value> {
    let json = raw.get();
    match json.as_bytes()[0] {
        b'{' | b'[' if depth == MAX_DEPTH => {
            Err(serde::de::Error::custom(format_args!("more than {MAX_DEPTH} levels of nesting")))
        }
        b'{' => serde_json::from_str::<IndexMap<Text, &RawValue>>(json)?
            .into_iter()
            .filter(|(key, _)| key != "__proto__")
            .map(|(key, raw)| Ok((key.to_string(), value(raw, depth + 1)?)))
            .collect(),
        b'[' => serde_json::from_str::<Vec<_>>(json)?.into_iter().map(|raw| value(raw, depth + 1)).collect(),
        b'"' => Ok(serde_json::from_str::<Text>(json)?.to_string().into()),
        _ => Ok(serde_json::from_str(json).unwrap_or_default()),
    }
}
