//! Tells a file that was saved in another form from a transcript with damaged lines. It would read as empty.

use std::path::Path;

use super::open_if_present;
use crate::transcripts::scan::Value;
use crate::transcripts::{Error, Transcript};

pub fn check(path: &Path) -> Result<(), Error> {
    match other_form(&open_if_present(path)?)? {
        Some(cause) => Err(Error::NotJsonLines { path: path.into(), cause }),
        None => Ok(()),
    }
}

fn other_form(transcript: &Transcript) -> Result<Option<&'static str>, Error> {
    let (mut buffer, mut is_array) = (Vec::new(), None);
    let mut lines = transcript.lines(0..transcript.len, &mut buffer);
    while let Some(line) = lines.next()? {
        match (line.bytes, is_array) {
            ([], _) => {}
            ([0xFF, 0xFE, ..] | [0xFE, 0xFF, ..], None) => return Ok(Some("it is UTF-16")),
            ([b'[', ..], None) | (_, Some(_)) => is_array = Some(line.bytes.ends_with(b"]")),
            (first, None) => {
                let mut pieces = first.split(|&byte| byte == b'\r');
                let is_entry = pieces.next().and_then(Value::parse_object).is_some();
                return Ok((is_entry && pieces.next().is_some()).then_some("its lines end in CR alone"));
            }
        }
    }
    Ok((is_array == Some(true)).then_some("it is one JSON array"))
}
