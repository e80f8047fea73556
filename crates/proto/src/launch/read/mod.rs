//! Reads the app's JavaScript values into Rust types, with errors that name the place and what it takes.
//!
//! An object is opened only when a type asks for its contents, so a store, a server or the value
//! of an unknown option is never walked.

mod deserializer;
mod place;
mod union;
mod value;

use std::cell::RefCell;
use std::collections::HashSet;

use serde::de::DeserializeOwned;

use self::deserializer::Reading;
use self::place::Place;
pub use self::value::{Properties, Source, Value};
use super::{Refusal, Warning};
use types::json::Text;

pub struct Reader<'a> {
    source: &'a dyn Source,
    warnings: RefCell<Vec<Warning>>,
    /// Properties, by object, that a check took for absent or alive. They are left out of what is sent on.
    withheld: RefCell<HashSet<(u32, Text)>>,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a dyn Source) -> Self {
        Self { source, warnings: RefCell::default(), withheld: RefCell::default() }
    }

    /// Reads a property of the source's first object.
    pub fn read<T: DeserializeOwned>(&self, name: &str) -> Result<T, Refusal> {
        let value =
            self.source.properties(0, &[name], false)?.pop().map_or(Value::Undefined, |(_, value)| value);
        Ok(Reading::new(self, &value, &Place::Root(name)).read(std::marker::PhantomData)?)
    }

    pub fn into_warnings(self) -> Vec<Warning> {
        self.warnings.into_inner()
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
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl serde::de::Error for Error {
    fn custom<T: std::fmt::Display>(message: T) -> Self {
        Self::Unplaced(message.to_string())
    }

    fn missing_field(field: &'static str) -> Self {
        Self::Missing(field)
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        if let Error::Refused(refusal) = error { refusal } else { Self::Invalid(error.to_string()) }
    }
}

/// The known name that `name` differs from only in case, underscores or hyphens.
pub fn near_miss<'a>(name: &str, known: &'a [impl AsRef<str>]) -> Option<&'a str> {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|byte| !b"_-".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    known.iter().map(AsRef::as_ref).find(|known| letters(known).eq(letters(name)))
}
