//! Any bytes can be listed, read, counted, forked and copied as a transcript, and all that comes out is JSON.
//! Start from a real shape with `-- -seed_inputs=crates/files/src/transcripts/sample.jsonl`.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| files::transcripts::oracle::check(input, input.len() / 3 + 1));
