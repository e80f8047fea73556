//! Checks a tape against serde_json, for the unit tests and the fuzzer.

use std::collections::HashMap;
use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::format::{Stored, TAG_BITS, Tag};
use super::{Batch, Lines, Rejected, TapeWriter};

/// JSON as JavaScript sees it, but with repeated keys kept.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    /// The bits of a double, so that -0 is not 0.
    Number(u64),
    String(Vec<u16>),
    Array(Vec<Value>),
    Object(Vec<(Value, Value)>),
}

/// Decodes a stream with a batch for each chunk, and panics where it differs from the reference.
pub fn check_stream<'a>(chunks: impl Iterator<Item = &'a [u8]>) {
    let (mut lines, mut writer, mut reader) =
        (Lines::new(usize::MAX), TapeWriter::default(), Reader::default());
    for chunk in chunks {
        lines.buffer().extend_from_slice(chunk);
        let mut expected = Vec::new();
        while let Some(line) = lines.next_line().unwrap() {
            let reference = reference(line);
            let pushed = writer.push(line);
            assert_eq!(pushed.err().as_ref(), reference.as_ref().err(), "{}", line.escape_ascii());
            assert_eq!(pushed, TapeWriter::default().push(line), "{}", line.escape_ascii());
            expected.extend(reference);
        }
        assert_eq!(reader.read(&writer.finish()), expected);
    }
}

pub fn reference(line: &[u8]) -> Result<Value, Rejected> {
    let text = String::from_utf8_lossy(line);
    let raw: &RawValue = serde_json::from_str(&text).map_err(|_| Rejected::NotJson)?;
    match raw.get().as_bytes()[0] {
        b'{' => Ok(parse(raw.get())),
        b'[' => Err(Rejected::Array),
        _ => Err(Rejected::Scalar),
    }
}

/// Goes through raw values, because `serde_json::Value` refuses lone surrogates and huge numbers.
fn parse(json: &str) -> Value {
    let mut parser = serde_json::Deserializer::from_str(json);
    match json.as_bytes()[0] {
        b'{' => parser.deserialize_map(Parts).unwrap(),
        b'"' => parser.deserialize_bytes(Parts).unwrap(),
        b'[' => {
            let items: Vec<&RawValue> = serde_json::from_str(json).unwrap();
            Value::Array(items.iter().map(|item| parse(item.get())).collect())
        }
        b'n' => Value::Null,
        b't' | b'f' => Value::Bool(json == "true"),
        _ => Value::Number(json.parse::<f64>().unwrap().to_bits()),
    }
}

struct Parts;

impl<'de> Visitor<'de> for Parts {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object or a string")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut fields = Vec::new();
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            fields.push((parse(key.get()), parse(value.get())));
        }
        Ok(Value::Object(fields))
    }

    /// The bytes are UTF-8, but for lone surrogates, which take three bytes as their neighbours do.
    fn visit_bytes<E>(self, mut bytes: &[u8]) -> Result<Value, E> {
        let mut units = Vec::new();
        while let Some(chunk) = bytes.utf8_chunks().next() {
            units.extend(chunk.valid().encode_utf16());
            bytes = &bytes[chunk.valid().len()..];
            if let [0xED, high, low, rest @ ..] = bytes {
                units.push(0xD000 | u16::from(high & 0x3F) << 6 | u16::from(low & 0x3F));
                bytes = rest;
            }
        }
        Ok(Value::String(units))
    }
}

/// Replays tapes as `js/native` does.
pub struct Reader {
    shapes: Vec<Vec<Value>>,
    slots: HashMap<usize, Value>,
}

impl Default for Reader {
    fn default() -> Self {
        let literals = [Value::Null, Value::Bool(false), Value::Bool(true)];
        Self { shapes: Vec::new(), slots: literals.into_iter().enumerate().collect() }
    }
}

impl Reader {
    pub fn read(&mut self, batch: &Batch) -> Vec<Value> {
        if let Some(shapes) = &batch.shapes {
            let Value::Array(shapes) = parse(shapes) else { panic!("the shapes are not an array") };
            let Value::Number(first_id) = shapes[0] else { panic!("the shapes have no first id") };
            self.shapes.truncate(f64::from_bits(first_id) as usize);
            for keys in &shapes[1..] {
                let Value::Array(keys) = keys else { panic!("a shape is not an array") };
                self.shapes.push(keys.clone());
            }
        }
        let mut tape = &batch.tape[..];
        std::iter::from_fn(|| (!tape.is_empty()).then(|| self.next(&mut tape, batch).unwrap())).collect()
    }

    /// `None` at an `End`.
    fn next(&mut self, tape: &mut &[[u8; 4]], batch: &Batch) -> Option<Value> {
        use Tag::*;
        let word = u32::from_ne_bytes(*tape.split_off_first().unwrap()) as usize;
        let tags = [Slot, Shaped, String, Integer, Float, Keep, Array, Loose, End, Json];
        let (tag, operand) = (tags[word % (1 << TAG_BITS)], word >> TAG_BITS);
        let mut next = || self.next(tape, batch);
        Some(match tag {
            Slot => self.slots[&operand].clone(),
            Shaped => {
                let keys = self.shapes[operand].clone();
                Value::Object(keys.into_iter().map(|key| (key, self.next(tape, batch).unwrap())).collect())
            }
            String => Value::String(units(batch, operand)),
            Integer => Value::Number((operand as f64).to_bits()),
            Float => {
                let bytes = tape.split_off(..2).unwrap().as_flattened();
                Value::Number(u64::from_le_bytes(bytes.try_into().unwrap()))
            }
            Keep => {
                let string = next().unwrap();
                self.slots.insert(operand, string.clone());
                string
            }
            Array => Value::Array(std::iter::from_fn(next).collect()),
            Loose => {
                let values: Vec<_> = std::iter::from_fn(&mut next).collect();
                Value::Object(values.into_iter().map(|value| (next().unwrap(), value)).collect())
            }
            End => return None,
            Json => {
                let Some(Value::String(json)) = next() else { panic!("the JSON is not in a string") };
                parse(&std::string::String::from_utf16(&json).unwrap())
            }
        })
    }
}

fn units(batch: &Batch, index: usize) -> Vec<u16> {
    let widen = |units: &[u8]| units.iter().map(|&unit| unit.into()).collect();
    match &batch.strings[index] {
        Stored::Latin1(range) | Stored::Key(range) => widen(&batch.latin1[range.clone()]),
        Stored::Utf16(range) => batch.utf16[range.clone()].to_vec(),
        Stored::LongLatin1(units) => widen(units),
        Stored::LongUtf16(units) => units.to_vec(),
    }
}
