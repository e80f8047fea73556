//! A subagent's `.meta.json` file, which a store holds as an entry of the subagent's transcript.

use memchr::memmem;
use types::json::{RawObject, raw};

use crate::transcripts::transcript::trim;

const ENTRY_TYPE: &str = "agent_metadata";

/// The entry for a file's content. `None` if that is no JSON object.
pub fn to_entry(file: &[u8]) -> Option<String> {
    let mut fields: RawObject = serde_json::from_slice(trim(file)).ok()?;
    fields.shift_insert(0, "type".into(), raw(ENTRY_TYPE));
    Some(raw(&fields).get().into())
}

/// The file's content for a line of a transcript. `None` for any other kind of entry.
pub fn from_entry(line: &[u8]) -> Option<String> {
    memmem::find(line, ENTRY_TYPE.as_bytes())?;
    let mut fields: RawObject = serde_json::from_slice(line).ok()?;
    let kind = fields.shift_remove("type")?;
    (kind.get() == raw(ENTRY_TYPE).get()).then(|| raw(&fields).get().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_survives_the_round_trip() {
        let file = r#"{"description":"\ud83d","toolUseId":"t1"}"#;
        let entry = to_entry(format!("\u{feff}{file}\r\n").as_bytes()).unwrap();
        assert_eq!(entry, r#"{"type":"agent_metadata","description":"\ud83d","toolUseId":"t1"}"#);
        assert_eq!(from_entry(entry.as_bytes()).unwrap(), file);
    }

    #[test]
    fn only_the_entrys_own_type_counts() {
        assert_eq!(from_entry(br#"{"type":"user","message":{"type":"agent_metadata"}}"#), None);
        assert_eq!(to_entry(b"[]"), None);
    }
}
