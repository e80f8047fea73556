//! JSON as a tree, for the few values that are edited on their way through.

use std::fmt;

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::value::RawValue;

use super::Text;

/// Far beyond any real schema or settings, and well within the stack of a worker thread.
pub const MAX_DEPTH: usize = 200;

pub type Object = IndexMap<Text, Json>;

/// Like `serde_json::Value`, but its strings and keys are those of JavaScript.
#[derive(Clone, Debug, PartialEq)]
pub enum Json {
    Null,
    Bool(bool),
    Number(f64),
    String(Text),
    Array(Vec<Json>),
    Object(Object),
}

impl Json {
    /// Reads JSON text. serde_json's own walk would refuse a lone surrogate, so this goes level by level.
    pub fn parse(text: &str) -> serde_json::Result<Self> {
        Self::parse_within(serde_json::from_str(text)?, MAX_DEPTH)
    }

    fn parse_within(raw: &RawValue, depth: usize) -> serde_json::Result<Self> {
        let parse = |inner| match depth {
            0 => Err(de::Error::custom(format!("it is nested more than {MAX_DEPTH} levels deep"))),
            _ => Self::parse_within(inner, depth - 1),
        };
        let text = raw.get();
        match text.as_bytes().first() {
            Some(b'"') => serde_json::from_str(text).map(Self::String),
            Some(b'[') => {
                let items: Vec<&RawValue> = serde_json::from_str(text)?;
                items.into_iter().map(parse).collect::<Result<_, _>>().map(Self::Array)
            }
            Some(b'{') => {
                let entries: IndexMap<Text, &RawValue> = serde_json::from_str(text)?;
                entries.into_iter().map(|(key, value)| Ok((key, parse(value)?))).collect()
            }
            _ => serde_json::from_str(text),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Json> {
        if let Self::Object(object) = self { object.get(key.as_bytes()) } else { None }
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Json> {
        if let Self::Object(object) = self { object.get_mut(key.as_bytes()) } else { None }
    }

    pub fn remove(&mut self, key: &str) -> Option<Json> {
        if let Self::Object(object) = self { object.shift_remove(key.as_bytes()) } else { None }
    }

    /// The items of an array. Any other value has none.
    pub fn items(&self) -> &[Json] {
        if let Self::Array(items) = self { items } else { &[] }
    }
}

impl<K: Into<Text>> FromIterator<(K, Json)> for Json {
    fn from_iter<I: IntoIterator<Item = (K, Json)>>(entries: I) -> Self {
        Self::Object(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let comma = |index| if index == 0 { "" } else { "," };
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(boolean) => write!(f, "{boolean}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::String(text) => f.write_str(&text.to_json()),
            Self::Array(items) => {
                f.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", comma(index))?;
                }
                f.write_str("]")
            }
            Self::Object(object) => {
                f.write_str("{")?;
                for (index, (key, value)) in object.iter().enumerate() {
                    write!(f, "{}{}:{value}", comma(index), key.to_json())?;
                }
                f.write_str("}")
            }
        }
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // serde_json has no way to write a lone surrogate in a key.
        RawValue::from_string(self.to_string()).map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Visitor)
    }
}

struct Visitor;

impl<'de> de::Visitor<'de> for Visitor {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, boolean: bool) -> Result<Json, E> {
        Ok(Json::Bool(boolean))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Json, E> {
        Ok(Json::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Json, E> {
        Ok(Json::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Json, E> {
        Ok(Json::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Json, E> {
        Ok(Json::String(text.into()))
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Json, E> {
        Text::deserialize(de::value::BytesDeserializer::new(bytes)).map(Json::String)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Json, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(items)).map(Json::Array)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, entries: A) -> Result<Json, A::Error> {
        Object::deserialize(de::value::MapAccessDeserializer::new(entries)).map(Json::Object)
    }
}
