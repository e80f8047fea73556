//! Reads the app's JavaScript values into Rust types, with errors that name the place and what it takes.
//!
//! An object is opened only when a type asks for its contents, so a store, a server or the value
//! of an unknown option is never walked.

mod deserializer;
mod place;
mod value;

use std::cell::RefCell;
use std::marker::PhantomData;

use serde::de::value::MapDeserializer;
use serde::de::{DeserializeOwned, Expected, Unexpected};

use self::deserializer::Reading;
use self::place::Place;
pub(super) use self::place::property;
pub use self::value::{AppObjects, Properties, Value};
use super::{Refusal, Warning};

pub(super) struct Reader<'a> {
    objects: &'a dyn AppObjects,
    warnings: RefCell<Vec<Warning>>,
}

impl<'a> Reader<'a> {
    pub fn new(objects: &'a dyn AppObjects) -> Self {
        Self { objects, warnings: RefCell::default() }
    }

    /// Reads a property of the first object.
    pub fn read<T: DeserializeOwned>(&self, name: &str) -> Result<T, Refusal> {
        Ok(Reading::new(self, &self.get(name)?, &Place::Root(name)).read(PhantomData)?)
    }

    /// The keys that have a value, in a property of the first object.
    pub fn keys(&self, name: &str) -> Result<Vec<String>, Refusal> {
        let Value::Object(id) = self.get(name)? else { return Ok(Vec::new()) };
        let properties = self.objects.properties(id, &[], true)?.into_iter();
        Ok(properties.filter(|(_, value)| !value.is_absent()).map(|(key, _)| key.to_string()).collect())
    }

    pub fn into_warnings(self) -> Vec<Warning> {
        self.warnings.into_inner()
    }

    fn get(&self, name: &str) -> Result<Value, Refusal> {
        Ok(self.objects.properties(0, &[name], false)?.pop().map_or(Value::Undefined, |(_, value)| value))
    }
}

/// The keys of a struct that denies unknown fields. Serde lists them when it is offered one.
pub(super) fn keys_of<T: DeserializeOwned>() -> &'static [&'static str] {
    match T::deserialize(MapDeserializer::new([("", ())].into_iter())) {
        Err(Error::Unknown(keys)) => keys,
        _ => unreachable!("the struct denies unknown fields"),
    }
}

#[derive(Debug, thiserror::Error)]
enum Error {
    /// A fault in the value being read, in words that follow its path.
    #[error("{0}")]
    Unplaced(String),
    /// The value being read is not of this kind.
    #[error("must be {0}")]
    Expected(String),
    #[error("{0} is missing")]
    Missing(&'static str),
    /// It has a key that is none of these.
    #[error("has an unknown key")]
    Unknown(&'static [&'static str]),
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl serde::de::Error for Error {
    fn custom<T: std::fmt::Display>(message: T) -> Self {
        Self::Unplaced(message.to_string())
    }

    fn invalid_type(_: Unexpected, expected: &dyn Expected) -> Self {
        Self::Expected(expected.to_string())
    }

    fn missing_field(field: &'static str) -> Self {
        Self::Missing(field)
    }

    fn unknown_field(_: &str, known: &'static [&'static str]) -> Self {
        Self::Unknown(known)
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        if let Error::Refused(refusal) = error { refusal } else { Self::Invalid(error.to_string()) }
    }
}
