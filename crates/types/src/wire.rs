//! The words in which the CLI's JSON is declared, and the rules that keep it whole.
//!
//! Reading a value and writing it again gives the same JSON, but for the order of keys. To that end `#[wire]`
//! derives serde, makes the fields public, and adds a place for whatever a newer CLI may send:
//!
//! | Declared as | Gains |
//! |---|---|
//! | A struct, or an enum's variant | `extra`, with the fields that are not declared |
//! | An enum of objects | `Unknown(Value)`, for other kinds and for values that don't fit their kind |
//! | An enum of strings, or a field marked `#[one_of("a", "b")]` | `Unrecognized(String)` |
//!
//! `#[wire(type = "system", subtype = "init")]` gives a struct its tags, which are checked on reading and added on
//! writing. `#[wire(union)]` is an enum of such structs. `#[wire(flattened)]` is a struct that is only ever part of
//! another, and so leaves `extra` to that one.

use serde::de::{DeserializeOwned, Error};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use serde_json::Value;

pub(crate) use crate::exports;
pub(crate) use ::wire::wire;

pub type JsonObject = serde_json::Map<String, Value>;
/// An object with any keys, whose values are all `T`.
pub type Record<T> = indexmap::IndexMap<String, T>;
/// A value that may be `null`. A field that may be absent is an `Option`; one that may be either is both.
pub type Nullable<T> = Option<T>;
/// A flag that is either set or absent.
pub type True = bool;
pub type Uuid = String;
/// An object with no declared fields.
pub type Empty = JsonObject;
/// A flattened struct that TypeScript joins by name, as `& T`.
#[cfg(not(test))]
pub type Extends<T> = T;
/// The type of an `extra` field that TypeScript declares too.
#[cfg(not(test))]
pub type AnyKeys = JsonObject;
// ts-rs allows no `as` on a flattened field, so these two are swapped for their markers here.
#[cfg(test)]
pub use crate::markers::Extends;
#[cfg(test)]
pub type AnyKeys = Extends<crate::markers::JsonObject>;
/// A list to which the CLI gives at least one item. The length is not checked here.
pub type NonEmpty<T> = Vec<T>;
/// A list to which the CLI gives from `MIN` to `MAX` items. The length is not checked here.
pub type Bounded<T, const MIN: usize, const MAX: usize> = Vec<T>;

// The Messages API and MCP define these. TypeScript imports them from their SDKs.
pub type BetaMessage = Value;
pub type BetaRawMessageStreamEvent = Value;
pub type MessageParam = Value;
pub type NonNullableUsage = Value;
pub type ElicitResult = Value;
pub type JSONRPCMessage = Value;

/// An enum that is closed where an app gives it, in a place where the CLI does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Open<T> {
    Known(T),
    Unrecognized(String),
}

impl<T> From<T> for Open<T> {
    fn from(known: T) -> Self {
        Self::Known(known)
    }
}

pub(crate) enum Tag {
    Text(&'static str),
    Flag(bool),
}

impl Tag {
    fn is(&self, value: Option<&Value>) -> bool {
        value.is_some_and(|value| match self {
            Self::Text(text) => value == text,
            Self::Flag(flag) => value == flag,
        })
    }

    fn to_value(&self) -> Value {
        match *self {
            Self::Text(text) => text.into(),
            Self::Flag(flag) => flag.into(),
        }
    }
}

/// An object that is told from others by fields of fixed value.
pub(crate) trait Tagged: DeserializeOwned {
    const TAGS: &[(&str, Tag)] = &[];

    /// `None` if the value is of another kind, or does not fit.
    fn read(value: &Value) -> Option<Self> {
        let tagged = Self::TAGS.iter().all(|(key, tag)| tag.is(value.get(key)));
        tagged.then(|| Self::deserialize(value).ok())?
    }
}

/// Reads `extra`. The tags are no fields of the struct, so they arrive here too.
pub(crate) fn read_tagged<'de, T: Tagged, D: Deserializer<'de>>(rest: D) -> Result<JsonObject, D::Error> {
    let mut extra = JsonObject::deserialize(rest)?;
    match T::TAGS.iter().find(|(key, tag)| !tag.is(extra.shift_remove(*key).as_ref())) {
        Some((key, tag)) => Err(D::Error::custom(format_args!("`{key}` must be {}", tag.to_value()))),
        None => Ok(extra),
    }
}

pub(crate) fn write_tagged<T: Tagged, S: Serializer>(extra: &JsonObject, out: S) -> Result<S::Ok, S::Error> {
    let mut map = out.serialize_map(None)?;
    T::TAGS.iter().try_for_each(|(key, tag)| map.serialize_entry(key, &tag.to_value()))?;
    extra.iter().try_for_each(|(key, value)| map.serialize_entry(key, value))?;
    map.end()
}

/// Reads an optional field that is there. `null` is left for `T` to take or refuse.
pub(crate) fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    field: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}
