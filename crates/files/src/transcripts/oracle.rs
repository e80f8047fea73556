//! What must hold for any bytes at all. Shared by the seeded tests and the fuzz target.

use serde::de::IgnoredAny;
use types::sessions::{ForkSessionOptions, GetSessionMessagesOptions, UsageStatsOptions};

use super::conversation;
use super::disk::ends::Ends;
use super::entry::Entry;
use super::fork::Fork;
use super::fork::copy::Copier;
use super::transcript::trim;
use super::usage::tally::Tally;
use super::usage::{Calendar, report};
use super::{Error, Summary, Transcript};

const ID: &str = "00000000-0000-4000-8000-000000000000";

/// `step` is the size of the pieces in which the transcript is read.
pub fn check(bytes: &[u8], step: usize) {
    let transcript = Transcript::from_bytes(bytes.into());
    check_lines(&transcript, bytes, step);
    check_summary(&transcript, bytes);
    check_usage(&transcript);
    check_forks(&transcript);
    assert_eq!(copy(bytes, step), copy(bytes, bytes.len() + 1));

    let damaged =
        [b"\xEF\xBB\xBF", bytes, b"\r\n\n{\"parentUuid\":null,\"type\":\"user\",\"uuid\":\"torn"].concat();
    assert_eq!(messages(&damaged), messages(bytes));
}

fn is_object(json: &[u8]) -> bool {
    json.starts_with(b"{") && serde_json::from_str::<IgnoredAny>(&String::from_utf8_lossy(json)).is_ok()
}

fn check_lines(transcript: &Transcript, bytes: &[u8], step: usize) {
    let (mut found, mut buffer) = (Vec::new(), Vec::new());
    for start in (0..transcript.len).step_by(step) {
        let mut lines = transcript.lines(start..start + step as u64, &mut buffer);
        while let Some(line) = lines.next().unwrap() {
            assert!(bytes[line.offset as usize..].starts_with(line.bytes));
            assert_eq!(Entry::parse(line.bytes).is_some(), is_object(line.bytes));
            found.extend((!line.bytes.is_empty()).then(|| line.bytes.to_vec()));
        }
    }
    let expected = bytes.split(|&byte| byte == b'\n').map(trim).filter(|line| !line.is_empty());
    assert_eq!(found, Vec::from_iter(expected));
}

/// A store folds batch by batch and keeps JSON in between, which must lose nothing.
fn check_summary(transcript: &Transcript, bytes: &[u8]) {
    let json = |summary: &Summary| serde_json::to_string(summary).unwrap();
    let (mut whole, mut stored) = (Summary::default(), json(&Summary::default()));
    whole.fold_lines(bytes);
    for line in bytes.split(|&byte| byte == b'\n') {
        let mut summary = Summary::from_json(&stored).unwrap();
        summary.fold_lines(line);
        stored = json(&summary);
    }
    assert_eq!(stored, json(&whole));

    let ends = Ends::read(transcript, &mut Vec::new()).unwrap();
    serde_json::to_string(&ends.summary.info(ID, 0.0, None)).unwrap();
}

fn check_usage(transcript: &Transcript) {
    let options = UsageStatsOptions { exclude_internal: Some(true), ..Default::default() };
    let calendar = Calendar { now: 1_800_000_000_000, minutes_west: vec![-780] };
    let tally = Tally::read(transcript, Some(ID.into()), &options, &calendar, &mut Vec::new()).unwrap();
    serde_json::to_string(&report::of(&[tally], true, &calendar)).unwrap();
}

fn check_forks(transcript: &Transcript) {
    for up_to_message_id in [None, Some("c".into())] {
        match Fork::plan(transcript, ID, &ForkSessionOptions { up_to_message_id, title: None }) {
            Ok(fork) => fork
                .write(|lines| {
                    assert!(lines.trim_ascii_end().split(|&byte| byte == b'\n').all(is_object));
                    Ok(())
                })
                .unwrap(),
            Err(error) => assert!(matches!(error, Error::NoMessages(_) | Error::NoSuchMessage { .. })),
        }
    }
}

fn copy(bytes: &[u8], step: usize) -> Vec<u8> {
    let options = r#"{"sessionId":"fork","before":"c","plan":{"from":"a","to":"b"}}"#;
    let mut copier = Copier::new(serde_json::from_str(options).unwrap());
    let mut copy = Vec::from_iter(bytes.chunks(step).flat_map(|chunk| copier.push(chunk)));
    copy.extend(copier.finish());
    copy
}

/// As a session, with and without its compacted turns, and as a subagent.
pub fn messages(bytes: &[u8]) -> [Vec<Vec<u8>>; 3] {
    let transcript = || Transcript::from_bytes(bytes.into());
    let mut options = GetSessionMessagesOptions { include_system_messages: Some(true), ..Default::default() };
    let [current, whole] = [false, true].map(|compacted| {
        options.include_compacted = Some(compacted);
        conversation::of_session(transcript(), &options)
    });
    [current, whole, conversation::of_subagent(transcript(), b"", &options.page)].map(|parts| {
        let mut all = Vec::new();
        for part in parts.unwrap() {
            let keep = |json: &[u8]| {
                all.push(json.to_vec());
                is_object(json)
            };
            part.write(keep).unwrap();
        }
        all
    })
}
