use super::format::Stored;
use super::lines::LineTooLong;
use super::oracle::{Reader, check_stream, reference};
use super::shapes::{MAX_NODES, SAMPLE};
use super::syntax::{MAX_DEPTH, portable_plain_prefix, skip_plain};
use super::writer::MAX_WORDS;
use super::{Lines, Rejected, TapeWriter};

const EVENT: &[u8] =
    br#"{"type":"stream_event","event":{"type":"ping","index":0},"session_id":"4b53-9f0e-2a6f"}"#;

#[test]
fn lines_end_only_at_line_feeds_wherever_reads_end() {
    let stream = "a\r\n\nb\u{2028}c\rd\nrest".as_bytes();
    for size in 1..=stream.len() {
        let mut lines = Lines::new(100);
        let mut found = Vec::new();
        for chunk in stream.chunks(size) {
            lines.buffer().extend_from_slice(chunk);
            while let Some(line) = lines.next_line().unwrap() {
                found.push(String::from_utf8(line.to_vec()).unwrap());
            }
        }
        assert_eq!(found, ["a\r", "", "b\u{2028}c\rd"]);
        assert_eq!(lines.unfinished(), b"rest");
    }
}

#[test]
fn a_line_fails_one_byte_past_the_limit_finished_or_not() {
    for ending in ["", "\n"] {
        let mut lines = Lines::new(4);
        lines.buffer().extend_from_slice(format!("1234\n12345{ending}").as_bytes());
        assert_eq!(lines.next_line(), Ok(Some(&b"1234"[..])));
        assert_eq!(lines.next_line(), Err(LineTooLong { limit: 4 }));
    }
}

#[test]
fn a_buffer_near_the_limit_is_not_grown_again() {
    let limit = 4 << 20;
    let mut lines = Lines::new(limit);
    while lines.next_line().is_ok() {
        let buffer = lines.buffer();
        assert!(buffer.capacity() < limit + limit / 8);
        buffer.extend_from_slice(&[b'x'; 50_000]);
    }
}

#[test]
fn the_memory_of_a_long_line_is_given_back() {
    let mut lines = Lines::new(usize::MAX);
    lines.buffer().resize(4 << 20, b'x');
    for _ in 0..100 {
        lines.buffer().push(b'\n');
        assert!(lines.next_line().unwrap().is_some());
    }
    assert!(lines.buffer().capacity() < 1 << 20);
}

#[test]
fn both_scanners_stop_at_the_first_byte_that_needs_care() {
    for byte in 0..=u8::MAX {
        let is_plain = (b' '..=0x7F).contains(&byte) && !b"\"\\".contains(&byte);
        for at in (0..40).chain(250..400) {
            let mut text = [b' '; 400];
            text[at] = byte;
            let expected = if is_plain { text.len() } else { at };
            assert_eq!(skip_plain(&text, 0), expected);
            assert_eq!(portable_plain_prefix(text.first_chunk().unwrap()), expected.min(8));
        }
    }
}

#[test]
fn the_kind_is_the_last_top_level_type() {
    let mut writer = TapeWriter::default();
    for (json, kind) in [
        (r#"{"a":{"type":"inner"}, "type" : "outer" ,"b":[{"type":"inner"}]}"#, "outer"),
        (r#"{"type":"first","type":"last"}"#, "last"),
        (r#"{"type":"first","type":7}"#, ""),
        (r#"{"a":{"type":"inner"}}"#, ""),
    ] {
        for _ in 0..4 {
            assert_eq!(writer.push(json.as_bytes()).unwrap(), kind.as_bytes());
        }
    }
}

#[test]
fn what_is_not_an_object_is_told_apart_and_leaves_no_trace() {
    let too_deep = format!(r#"{{"a":{}"#, "[".repeat(MAX_DEPTH));
    let cut_short = format!(r#"{{"a":"{}","#, "x".repeat(5000));
    let mut writer = TapeWriter::default();
    for (json, rejected) in [
        ("", Rejected::NotJson),
        ("[warning] banner", Rejected::NotJson),
        ("{} {}", Rejected::NotJson),
        (r#"{"a":1,}"#, Rejected::NotJson),
        (&cut_short, Rejected::NotJson),
        (" 42 ", Rejected::Scalar),
        ("null", Rejected::Scalar),
        ("[{}]", Rejected::Array),
        (&too_deep, Rejected::TooDeep),
    ] {
        assert_eq!(writer.push(json.as_bytes()), Err(rejected));
    }
    let batch = writer.finish();
    assert!(batch.tape.is_empty() && batch.strings.is_empty());
}

#[test]
fn later_messages_do_not_depend_on_one_that_was_taken_back() {
    let mut writer = TapeWriter::default();
    writer.push(EVENT).unwrap();
    // This is the push that defines the shapes and keeps the strings.
    writer.push(EVENT).unwrap();
    writer.pop();
    writer.push(EVENT).unwrap();
    writer.push(EVENT).unwrap();
    assert_eq!(Reader::default().read(&writer.finish()), vec![reference(EVENT).unwrap(); 3]);
}

#[test]
fn a_familiar_message_takes_a_word_for_each_value_even_after_a_flood_of_keys() {
    let (mut writer, mut reader) = (TapeWriter::default(), Reader::default());
    let flood: Vec<_> = (0..SAMPLE as usize * MAX_NODES).map(|key| format!(r#"{{"{key}":"a"}}"#)).collect();
    for _ in 0..2 {
        for line in flood.iter().flat_map(|line| [line, line]) {
            writer.push(line.as_bytes()).unwrap();
        }
        assert_eq!(
            reader.read(&writer.finish()).last(),
            reference(flood[flood.len() - 1].as_bytes()).ok().as_ref()
        );
        let mut sizes = Vec::new();
        for _ in 0..4 {
            writer.push(EVENT).unwrap();
            let batch = writer.finish();
            assert_eq!(reader.read(&batch), [reference(EVENT).unwrap()]);
            sizes.push(batch.tape.len());
        }
        assert_eq!(sizes[3], 6);
    }
}

#[test]
fn a_shape_is_learnt_among_keys_that_never_recur() {
    let mut writer = TapeWriter::default();
    let mut push = |line: &[u8]| {
        writer.push(line).unwrap();
        writer.finish()
    };
    let mut sizes = Vec::new();
    for key in 0..MAX_NODES {
        push(format!(r#"{{"{key}":0,"a":0,"b":0}}"#).as_bytes());
        if key >= 1000 {
            sizes.push(push(EVENT).tape.len());
        }
    }
    // It is not forgotten either, as it would be if the others filled the tree.
    assert!(sizes[100..].iter().all(|&size| size == 6));
}

#[test]
fn lines_that_differ_only_here_and_there_agree_with_serde_json() {
    let strings =
        [r#""a""#, r#""b\n""#, r#""日本""#, r#""""#, r#""a","x":"b""#, r#""\""#, "\"\t\"", "7", "{}"];
    let mut random = fastrand::Rng::with_seed(1);
    let mut parts = [strings[0]; 4];
    let mut stream = String::new();
    for uuid in 0..5000 {
        let choices = if random.bool() { 3 } else { strings.len() };
        if random.bool() {
            parts[random.usize(..parts.len())] = strings[random.usize(..choices)];
        }
        let [kind, text, item, last] = parts;
        stream += &format!(
            r#"{{"type":{kind},"delta":{{"text":{text},"list":[{item}]}},"uuid":"{uuid}","z":{last}}}"#
        );
        stream += if random.u8(..) < 8 { "x\n" } else { "\n" };
    }
    check_stream(stream.as_bytes().chunks(5000));
}

#[test]
fn a_string_that_stops_changing_gets_a_slot() {
    let mut writer = TapeWriter::default();
    for uuid in 0..200 {
        writer.push(format!(r#"{{"type":"a","id":"{}","uuid":"{uuid}"}}"#, uuid / 100).as_bytes()).unwrap();
    }
    assert!(writer.finish().strings.len() < 220);
}

#[test]
fn a_long_string_is_made_once_for_each_message_that_repeats_it() {
    let long = "x".repeat(2000);
    let line = format!(r#"{{"a":["{long}","short","{long}","{long}y","{long}y"]}}"#);
    let mut writer = TapeWriter::default();
    writer.push(line.as_bytes()).unwrap();
    writer.push(line.as_bytes()).unwrap();
    let batch = writer.finish();
    assert_eq!(batch.latin1.len() / long.len(), 4);
    assert_eq!(Reader::default().read(&batch), vec![reference(line.as_bytes()).unwrap(); 2]);
}

#[test]
fn every_short_sequence_of_bytes_reads_as_lossy_utf8() {
    let edges = [b'a', 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC3];
    let mut stream = Vec::new();
    for lead in 0x80..=0xFF {
        for (second, third) in edges.iter().flat_map(|&second| edges.map(|third| (second, third))) {
            stream.extend([r#"{"a":"日"#.as_bytes(), &[lead, second, third, 0x80], b"\"}\n"].concat());
        }
    }
    check_stream(stream.chunks(5000));
}

#[test]
fn a_message_of_too_many_words_crosses_as_text() {
    let line = format!(r#"{{"type":"big","a":[{}0]}}"#, "[],".repeat(MAX_WORDS / 2));
    let mut writer = TapeWriter::default();
    assert_eq!(writer.push(line.as_bytes()), Ok(&b"big"[..]));
    let batch = writer.finish();
    assert_eq!(batch.tape.len(), 2);
    assert!(
        matches!(&batch.strings[..], [Stored::LongUtf16(units)] if units.iter().copied().eq(line.encode_utf16()))
    );
}

#[test]
fn damaged_lines_agree_with_serde_json() {
    let rich = r#"{"s":"é\n日\ud800😀","n":[-0,1e400,0.1,12],"l":[true,false,null],"o":{"":{},"":[]}}"#;
    let deep = format!(r#"{{"a":{}{rich}{}}}"#, "[".repeat(62), "]".repeat(62));
    let mut random = fastrand::Rng::with_seed(1);
    let mut stream = Vec::new();
    for _ in 0..3000 {
        let mut line = random.choice([EVENT, rich.as_bytes(), deep.as_bytes()]).unwrap().to_vec();
        for _ in 0..random.usize(..3) {
            let at = random.usize(..line.len());
            line[at] = if random.bool() { random.u8(..) } else { line[random.usize(..line.len())] };
        }
        stream.extend(line);
        stream.push(b'\n');
    }
    check_stream(stream.chunks(997));
}
