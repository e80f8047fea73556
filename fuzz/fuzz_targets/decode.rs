//! The tape of any stream, however it is cut, replays to what serde_json reads in each line.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&chunk_size, stream)) = input.split_first() else { return };
    // Shapes and kept strings come into play only when lines recur.
    let stream = [stream, b"\n"].concat().repeat(3);
    tape::oracle::check_stream(stream.chunks(usize::from(chunk_size).pow(2) + 1));
});
