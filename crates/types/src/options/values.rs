//! The kinds of value that options are made of.

use std::fmt;

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::json::Text;
use crate::written_as;

/// The names by which a deserializer can tell the types that JSON has no word for.
pub mod marker {
    pub const AMOUNT: &str = "Amount";
    pub const CALLBACK: &str = "Callback";
    pub const LIVE: &str = "Live";
    /// A deserializer may answer with a sequence of two: an outline of the value, then the value itself.
    pub const ONE_OF: &str = "OneOf";
}

/// A number from 0 to `Infinity`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Amount(pub f64);

impl<N: Into<f64>> From<N> for Amount {
    fn from(number: N) -> Self {
        Self(number.into())
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.0.is_infinite() { f.write_str("Infinity") } else { self.0.abs().fmt(f) }
    }
}

/// A function of the app's, by the number under which the app's side keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Callback(pub u32);

/// A JavaScript object, such as a store. Only the properties that `T` names are looked at.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Live<T>(pub T);

/// An object with any keys, in order. When one is read, the keys whose value is `null` are left out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Dictionary<T>(pub IndexMap<String, T>);

impl<T> Default for Dictionary<T> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}

impl<T> std::ops::Deref for Dictionary<T> {
    type Target = IndexMap<String, T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<K: Into<String>, V: Into<T>, T> FromIterator<(K, V)> for Dictionary<T> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self(entries.into_iter().map(|(key, value)| (key.into(), value.into())).collect())
    }
}

impl<K: Into<String>, V: Into<T>, T, const N: usize> From<[(K, V); N]> for Dictionary<T> {
    fn from(entries: [(K, V); N]) -> Self {
        Self::from_iter(entries)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Dictionary<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entries = IndexMap::<String, Option<T>>::deserialize(deserializer)?;
        Ok(Self(entries.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()))
    }
}

/// Declares types that are a string and nothing more.
macro_rules! strings {
    ($($(#[$meta:meta])* $name:ident;)+) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        $(#[$meta])*
        pub struct $name(pub String);

        impl<S: Into<String>> From<S> for $name {
            fn from(text: S) -> Self {
                Self(text.into())
            }
        }
    )+};
}
pub(super) use strings;

/// Declares types with one value each, such as the `type` of an object. In Rust, leave them to `Default`.
macro_rules! tags {
    ($($name:ident = $text:literal),+ $(,)?) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize, serde::Serialize)]
        pub enum $name {
            #[default]
            #[serde(rename = $text)]
            Value,
        }

        $crate::written_as!($name => concat!("'", $text, "'"));
    )+};
}
pub(super) use tags;

strings! {
    /// A variable or an argument. People often write a number or a boolean for one, which means its text.
    Scalar;
}

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ScalarVisitor)
    }
}

struct ScalarVisitor;

macro_rules! visit_as_text {
    ($($method:ident($type:ty)),+) => {$(
        fn $method<E>(self, value: $type) -> Result<Scalar, E> {
            Ok(value.to_string().into())
        }
    )+};
}

impl de::Visitor<'_> for ScalarVisitor {
    type Value = Scalar;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    visit_as_text!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Scalar, E> {
        if bytes.contains(&0) {
            return Err(E::custom("can't hold a NUL character"));
        }
        Ok(Text::from_wtf8(bytes.into()).to_string().into())
    }
}

written_as!(Text => "string");
written_as!(Scalar => "string");
written_as!(Amount => "number");
written_as!(Dictionary<T> => "Record<string, {}>", T);
