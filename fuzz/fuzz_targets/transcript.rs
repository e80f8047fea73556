//! Any bytes can be listed, read, counted, forked and copied as a transcript, and all that comes out is JSON.
//! Start from a real shape with `-- -seed_inputs=src/transcripts/sample.jsonl`.
#![no_main]

#[path = "../../src/decode/mod.rs"]
pub mod decode;
#[path = "../../src/json/mod.rs"]
pub mod json;
#[path = "../../src/transcripts/mod.rs"]
pub mod transcripts;

libfuzzer_sys::fuzz_target!(|input: &[u8]| transcripts::oracle::check(input, input.len() / 3 + 1));
