use super::oracle;

/// An entry of each kind that a reader treats specially. It also seeds the fuzz target.
const SAMPLE: &[u8] = include_bytes!("sample.jsonl");

fn uuids(transcript: &[u8]) -> Vec<String> {
    let [messages, ..] = oracle::messages(transcript);
    let uuid = |json: &Vec<u8>| super::scan::Value(json).get("uuid").text().unwrap().to_string();
    messages.iter().map(uuid).collect()
}

#[test]
fn a_compaction_is_followed_by_what_it_kept() {
    assert_eq!(uuids(SAMPLE), ["g", "h", "b", "c", "d", "i"]);
}

#[test]
fn any_edit_of_a_transcript_is_read_soundly() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..150 {
        let mut lines = Vec::from_iter(SAMPLE.split(|&byte| byte == b'\n').map(Vec::from));
        for _ in 0..random.usize(..6) {
            let [this, other] = [(); 2].map(|()| random.usize(..lines.len()));
            let at = random.usize(..=lines[this].len());
            match random.u8(..5) {
                0 => lines.swap(this, other),
                1 => lines[this] = lines[other].clone(),
                2 => lines[this].truncate(at),
                3 => lines[this].insert(at, random.u8(..)),
                // Rewires the links, which makes cycles and orphans.
                _ if lines[this].len() > 15 => lines[this][15] = random.u8(b'a'..=b'j'),
                _ => {}
            }
        }
        oracle::check(&lines.join(&b'\n'), random.usize(100..1000));
    }
}

#[test]
fn lines_longer_than_a_read_are_whole_wherever_a_part_ends() {
    let mut random = fastrand::Rng::with_seed(2);
    let line = |index: usize| {
        let text = "x".repeat(1 << random.u8(..19));
        let parent = index.wrapping_sub(1);
        format!(r#"{{"parentUuid":"{parent}","type":"user","uuid":"{index}","message":"{text}"}}"#)
    };
    let transcript = Vec::from_iter((0..100).map(line)).join("\n");
    assert!(transcript.len() > 2 << 20);
    assert_eq!(uuids(transcript.as_bytes()), Vec::from_iter((0..100).map(|index| index.to_string())));
}

#[test]
fn a_long_chain_of_skipped_entries_takes_linear_time_and_no_stack() {
    let line = |index: usize| {
        let kind = if index.is_multiple_of(50_000) { "user" } else { "progress" };
        format!(r#"{{"parentUuid":"{}","type":"{kind}","uuid":"{index}"}}"#, index.wrapping_sub(1))
    };
    let transcript = Vec::from_iter((0..=50_000).map(line)).join("\n");
    assert_eq!(uuids(transcript.as_bytes()), ["0", "50000"]);
}
