//! A subagent's `.meta.json` file, which a store holds as an entry of the subagent's transcript.

use memchr::memmem;

use crate::transcripts::scan::Value;
use crate::transcripts::write;

const ENTRY_TYPE: &str = "agent_metadata";

/// The entry for a file's content. `None` if that is no JSON object.
pub fn to_entry(file: &[u8]) -> Option<Vec<u8>> {
    let fields = without_type(Value::parse_object(file)?);
    Some(write::object(|entry| _ = entry.name("type", ENTRY_TYPE).spread(&fields)))
}

/// The file's content for a line of a transcript. `None` for any other kind of entry.
pub fn from_entry(line: &[u8]) -> Option<Vec<u8>> {
    memmem::find(line, ENTRY_TYPE.as_bytes())?;
    Value::parse_object(line).filter(|entry| entry.get("type").is(ENTRY_TYPE)).map(without_type)
}

fn without_type(object: Value) -> Vec<u8> {
    write::replaced(object, "type", Value::default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_survives_the_round_trip() {
        let file = r#"{"description":"\ud83d","toolUseId":"t1"}"#;
        let entry = to_entry(format!("\u{feff}{file}\r\n").as_bytes()).unwrap();
        assert_eq!(entry, br#"{"type":"agent_metadata","description":"\ud83d","toolUseId":"t1"}"#);
        assert_eq!(from_entry(&entry).unwrap(), file.as_bytes());
    }

    #[test]
    fn only_the_entrys_own_type_counts() {
        assert_eq!(from_entry(br#"{"type":"user","message":{"type":"agent_metadata"}}"#), None);
        assert_eq!(to_entry(b"[]"), None);
    }
}
