//! Objects that are told from others by fields of fixed value.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

use super::{JsonObject, Value};

pub trait Tagged: Sized {
    fn tags() -> JsonObject {
        JsonObject::new()
    }

    /// `None` if the value is of another kind, or does not fit.
    fn read(value: &Value) -> Option<Self>;
}

/// Reads `extra`. The tags are no fields of the struct, so they arrive here too.
pub fn read<'de, T: Tagged, D: Deserializer<'de>>(rest: D) -> Result<JsonObject, D::Error> {
    let mut extra = JsonObject::deserialize(rest)?;
    match T::tags().iter().find(|(key, tag)| extra.shift_remove(*key).as_ref() != Some(tag)) {
        Some((key, tag)) => Err(D::Error::custom(format_args!("`{key}` must be {tag}"))),
        None => Ok(extra),
    }
}

pub fn write<T: Tagged, S: Serializer>(extra: &JsonObject, out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(T::tags().iter().chain(extra))
}
