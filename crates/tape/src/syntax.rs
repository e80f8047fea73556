//! The grammar of JSON. Each function takes the text and a position, and returns the position after what it read.

/// How deep arrays and objects may nest. No code recurses that far: this only refuses absurd input early.
pub const MAX_DEPTH: usize = 100_000;
/// Plain text that has run this far, as base64 does, is skipped in blocks of this size.
const LONG_RUN_BYTES: usize = 128;

/// Why a line is not a message.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Rejected {
    #[error("the text is not JSON")]
    NotJson,
    #[error("the JSON is a scalar, not an object")]
    Scalar,
    #[error("the JSON is an array, not an object")]
    Array,
    #[error("the JSON is nested more than {MAX_DEPTH} levels deep")]
    TooDeep,
}

pub type Parsed<T = usize> = Result<T, Rejected>;

/// The byte at `at`. Past the end it is NUL, which is valid nowhere in JSON.
#[inline(always)]
pub fn peek(json: &[u8], at: usize) -> u8 {
    json.get(at).copied().unwrap_or(0)
}

#[inline(always)]
pub fn skip_space(json: &[u8], mut at: usize) -> usize {
    while matches!(peek(json, at), b' ' | b'\t' | b'\n' | b'\r') {
        at += 1;
    }
    at
}

#[inline(always)]
pub fn expect(json: &[u8], at: usize, text: &[u8]) -> Parsed {
    if json[at..].starts_with(text) { Ok(at + text.len()) } else { Err(Rejected::NotJson) }
}

/// As `<[u8]>::starts_with`, whose call to `memcmp` costs more than comparing a key does.
#[inline(always)]
pub fn starts_with(text: &[u8], prefix: &[u8]) -> bool {
    #[inline(always)]
    fn same_ends<const N: usize>(a: &[u8], b: &[u8]) -> bool {
        a.first_chunk::<N>() == b.first_chunk() && a.last_chunk::<N>() == b.last_chunk()
    }
    let Some(text) = text.get(..prefix.len()) else { return false };
    match prefix.len() {
        4..8 => same_ends::<4>(text, prefix),
        8..16 => same_ends::<8>(text, prefix),
        16..32 => same_ends::<16>(text, prefix),
        32..64 => same_ends::<32>(text, prefix),
        _ => text == prefix,
    }
}

/// Skips the part of a string that stands for itself: ASCII other than quotes, backslashes and controls.
#[inline(always)]
pub fn skip_plain(json: &[u8], mut at: usize) -> usize {
    let long_at = at + LONG_RUN_BYTES;
    while let Some(block) = json[at..].first_chunk() {
        let plain = plain_prefix(block);
        if plain < block.len() {
            return at + plain;
        }
        at += block.len();
        if at == long_at {
            at = skip_plain_blocks(json, at);
        }
    }
    while is_plain(peek(json, at)) {
        at += 1;
    }
    at
}

#[inline(always)]
fn is_plain(byte: u8) -> bool {
    (byte.cast_signed() >= b' '.cast_signed()) & (byte != b'"') & (byte != b'\\')
}

/// With no branch inside a block, the compiler uses the vector instructions of any processor.
#[inline(never)]
fn skip_plain_blocks(json: &[u8], at: usize) -> usize {
    let blocks = json[at..].as_chunks::<LONG_RUN_BYTES>().0.iter();
    let all_plain = |block: &&[u8; _]| block.iter().fold(true, |plain, &byte| plain & is_plain(byte));
    at + blocks.take_while(all_plain).count() * LONG_RUN_BYTES
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn plain_prefix(block: &[u8; 16]) -> usize {
    use std::arch::x86_64::*;
    // SAFETY: every x86-64 processor has SSE2, and the unaligned load reads just the 16 bytes of `block`.
    let special = unsafe {
        let bytes = _mm_loadu_si128(block.as_ptr().cast());
        let quote = _mm_cmpeq_epi8(bytes, _mm_set1_epi8(b'"' as i8));
        let backslash = _mm_cmpeq_epi8(bytes, _mm_set1_epi8(b'\\' as i8));
        // The comparison is signed, so it also catches what is not ASCII.
        let control = _mm_cmplt_epi8(bytes, _mm_set1_epi8(b' ' as i8));
        _mm_movemask_epi8(_mm_or_si128(_mm_or_si128(quote, backslash), control))
    };
    special.trailing_zeros() as usize
}

#[cfg(not(target_arch = "x86_64"))]
use portable_plain_prefix as plain_prefix;

#[cfg(any(test, not(target_arch = "x86_64")))]
#[inline(always)]
pub(super) fn portable_plain_prefix(block: &[u8; 8]) -> usize {
    let each = |byte: u8| u64::from_ne_bytes([byte; 8]);
    let bytes = u64::from_le_bytes(*block);
    // A subtraction sets the top bit of an ASCII byte only by borrowing, which spoils just the later bytes.
    let quote = (bytes ^ each(b'"')).wrapping_sub(each(1));
    let backslash = (bytes ^ each(b'\\')).wrapping_sub(each(1));
    let control = bytes.wrapping_sub(each(b' '));
    ((quote | backslash | control | bytes) & each(0x80)).trailing_zeros() as usize / 8
}

/// Reads the escape whose backslash is at `at`, as a UTF-16 code unit. Surrogates need no pairing.
#[inline(always)]
pub fn escape(json: &[u8], at: usize) -> Parsed<(u16, usize)> {
    let unit = match peek(json, at + 1) {
        byte @ (b'"' | b'\\' | b'/') => byte,
        b'b' => 0x08,
        b'f' => 0x0C,
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        b'u' => {
            let digit = |offset| char::from(peek(json, at + offset)).to_digit(16).ok_or(Rejected::NotJson);
            let unit = digit(2)? << 12 | digit(3)? << 8 | digit(4)? << 4 | digit(5)?;
            return Ok((unit as u16, at + 6));
        }
        _ => return Err(Rejected::NotJson),
    };
    Ok((unit.into(), at + 2))
}

/// Skips a string, with both its quotes.
pub fn skip_string(json: &[u8], at: usize) -> Parsed {
    let mut at = expect(json, at, b"\"")?;
    loop {
        at = skip_plain(json, at);
        match peek(json, at) {
            b'"' => return Ok(at + 1),
            b'\\' => at = escape(json, at)?.1,
            0x80.. => at = skip_non_ascii(json, at),
            _ => return Err(Rejected::NotJson),
        }
    }
}

#[inline(always)]
pub fn skip_non_ascii(json: &[u8], mut at: usize) -> usize {
    while !peek(json, at).is_ascii() {
        at += 1;
    }
    at
}

pub fn skip_number(json: &[u8], mut at: usize) -> Parsed {
    let digits = |at: usize| match json[at..].iter().take_while(|byte| byte.is_ascii_digit()).count() {
        0 => Err(Rejected::NotJson),
        count => Ok(at + count),
    };
    at += usize::from(peek(json, at) == b'-');
    at = if peek(json, at) == b'0' { at + 1 } else { digits(at)? };
    if peek(json, at) == b'.' {
        at = digits(at + 1)?;
    }
    if matches!(peek(json, at), b'e' | b'E') {
        at = digits(at + 1 + usize::from(matches!(peek(json, at + 1), b'+' | b'-')))?;
    }
    Ok(at)
}

/// Skips any value without recursing. `depth` containers are open around it.
pub fn skip_value(json: &[u8], mut at: usize, depth: usize) -> Parsed {
    let mut closers = Vec::new();
    loop {
        if closers.last() == Some(&b'}') {
            at = skip_string(json, skip_space(json, at))?;
            at = expect(json, skip_space(json, at), b":")?;
        }
        at = skip_space(json, at);
        at = match peek(json, at) {
            opener @ (b'[' | b'{') => {
                if depth + closers.len() >= MAX_DEPTH {
                    return Err(Rejected::TooDeep);
                }
                let closer = if opener == b'[' { b']' } else { b'}' };
                at = skip_space(json, at + 1);
                if peek(json, at) != closer {
                    closers.push(closer);
                    continue;
                }
                at + 1
            }
            b'"' => skip_string(json, at)?,
            b't' => expect(json, at, b"true")?,
            b'f' => expect(json, at, b"false")?,
            b'n' => expect(json, at, b"null")?,
            _ => skip_number(json, at)?,
        };
        loop {
            let Some(&closer) = closers.last() else { return Ok(at) };
            at = skip_space(json, at);
            if peek(json, at) == b',' {
                at += 1;
                break;
            }
            at = expect(json, at, &[closer])?;
            closers.pop();
        }
    }
}
