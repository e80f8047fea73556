//! A string as JavaScript knows it.

use std::borrow::{Borrow, Cow};
use std::fmt::{self, Write};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::value::RawValue;

/// A JSON string that survives lone surrogates, which `String` can't hold. The bytes are WTF-8.
///
/// serde_json refuses a lone surrogate while it buffers for `flatten`, `tag` or `untagged`,
/// so read a `Text` from a plain struct field.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Text(Vec<u8>);

/// A stretch of a [`Text`].
enum Piece<'a> {
    Unicode(&'a str),
    Surrogate(u16),
}

impl Text {
    pub fn from_utf16(units: &[u16]) -> Self {
        let mut bytes = Vec::with_capacity(units.len());
        for decoded in char::decode_utf16(units.iter().copied()) {
            match decoded.map_err(|error| error.unpaired_surrogate()) {
                Ok(char) => bytes.extend(char.encode_utf8(&mut [0; 4]).as_bytes()),
                Err(unit) => {
                    bytes.extend([0xED, 0x80 | (unit >> 6 & 0x3F) as u8, 0x80 | (unit & 0x3F) as u8])
                }
            }
        }
        Self(bytes)
    }

    /// For pieces of other texts, cut between characters.
    pub fn from_wtf8(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The text with U+FFFD for each lone surrogate, as Node passes it to the operating system.
    pub fn lossy(&self) -> Cow<'_, str> {
        if let Ok(text) = str::from_utf8(&self.0) {
            return text.into();
        }
        self.pieces().map(|piece| if let Piece::Unicode(text) = piece { text } else { "\u{FFFD}" }).collect()
    }

    /// The text as a JSON string, quotes included.
    pub fn to_json(&self) -> String {
        let mut json = String::from('"');
        for piece in self.pieces() {
            match piece {
                Piece::Unicode(text) => {
                    let quoted = serde_json::to_string(text).expect("a string has a JSON form");
                    json.push_str(&quoted[1..quoted.len() - 1]);
                }
                Piece::Surrogate(unit) => write!(json, "\\u{unit:04x}").expect("a string can grow"),
            }
        }
        json + "\""
    }

    fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        let mut rest = &self.0[..];
        std::iter::from_fn(move || {
            let chunk = rest.utf8_chunks().next()?;
            let (piece, length) = match *rest {
                [0xED, high @ 0xA0..=0xBF, low @ 0x80..=0xBF, ..] => {
                    (Piece::Surrogate(0xD000 | u16::from(high & 0x3F) << 6 | u16::from(low & 0x3F)), 3)
                }
                _ if chunk.valid().is_empty() => (Piece::Unicode("\u{FFFD}"), chunk.invalid().len()),
                _ => (Piece::Unicode(chunk.valid()), chunk.valid().len()),
            };
            rest = &rest[length..];
            Some(piece)
        })
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self(text.into_bytes())
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl PartialEq<str> for Text {
    fn eq(&self, other: &str) -> bool {
        self.0 == other.as_bytes()
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.to_json())
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.lossy())
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match str::from_utf8(&self.0) {
            Ok(text) => serializer.serialize_str(text),
            Err(_) => {
                RawValue::from_string(self.to_json()).map_err(ser::Error::custom)?.serialize(serializer)
            }
        }
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl de::Visitor<'_> for Visitor {
            type Value = Text;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a string")
            }

            fn visit_str<E>(self, text: &str) -> Result<Text, E> {
                Ok(text.into())
            }

            fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Text, E> {
                Ok(Text(bytes.into()))
            }
        }
        // Asked for bytes, serde_json decodes a string to WTF-8.
        deserializer.deserialize_bytes(Visitor)
    }
}

impl Borrow<[u8]> for Text {
    fn borrow(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for Text {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_utf16_survives_json() {
        let units = [0, 0x0A, 0x22, 0x5C, 0x61, 0xE9, 0x2028, 0xD7FF, 0xD83D, 0xDBFF, 0xDC00, 0xDE00, 0xFFFF];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let source: Vec<u16> = (0..random.usize(..8)).map(|_| random.choice(units).unwrap()).collect();
            let escaped: String = source.iter().map(|unit| format!("\\u{unit:04x}")).collect();
            let text: Text = serde_json::from_str(&format!("\"{escaped}\"")).unwrap();
            assert_eq!(text, Text::from_utf16(&source));
            assert_eq!(text.lossy(), String::from_utf16_lossy(&source));
            assert_eq!(serde_json::from_str::<Text>(&serde_json::to_string(&text).unwrap()).unwrap(), text);
        }
    }

    #[test]
    fn only_a_string_is_text() {
        for json in ["[97]", "1", "null", "{}"] {
            assert!(serde_json::from_str::<Text>(json).is_err(), "{json}");
        }
    }
}
