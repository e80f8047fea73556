//! The kinds of value that options are made of. `launch::read` knows some of them by name.

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer};

use crate::json::{Json, Text};

/// Text bound for argv or the environment, which ends at a NUL and so can't hold one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(try_from = "Text")]
pub struct OsText(pub String);

impl TryFrom<Text> for OsText {
    type Error = &'static str;

    fn try_from(text: Text) -> Result<Self, Self::Error> {
        if text.as_ref().contains(&0) {
            Err("can't hold a NUL character")
        } else {
            Ok(Self(text.to_string()))
        }
    }
}

impl std::ops::Deref for OsText {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// A number from 0 to `Infinity`.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
pub struct Amount(pub f64);

impl std::fmt::Display for Amount {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.0.is_infinite() { f.write_str("Infinity") } else { self.0.abs().fmt(f) }
    }
}

/// A function, by the id under which JavaScript keeps it.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
pub struct Callback(pub u32);

/// An object of the app's, such as a store. Only the properties that `T` names are looked at.
#[derive(serde::Deserialize)]
pub struct Live<T>(pub T);

/// An object that has many more properties than `T` names, so that the others deserve no warning.
#[derive(serde::Deserialize)]
pub struct Partly<T>(pub T);

/// A value that is checked as a `T`, then sent as it was given, less what the check took for absent.
#[derive(serde::Deserialize)]
pub struct Verbatim<T>(pub T, pub Json);

/// An object with any keys. Those whose value is `null` or `undefined` are left out.
#[derive(Debug)]
pub struct Dictionary<T>(pub IndexMap<Text, T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Dictionary<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entries = IndexMap::<Text, Option<T>>::deserialize(deserializer)?;
        Ok(Self(entries.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()))
    }
}

/// A string. Plain JavaScript often gives a number or a boolean for one, which means its text.
#[derive(serde::Deserialize)]
pub enum Scalar {
    #[serde(rename = "a string")]
    Text(OsText),
    #[serde(rename = "a number")]
    Number(f64),
    #[serde(rename = "a boolean")]
    Boolean(bool),
}

impl From<&Scalar> for String {
    fn from(scalar: &Scalar) -> Self {
        match scalar {
            Scalar::Text(text) => text.0.clone(),
            Scalar::Number(number) => number.to_string(),
            Scalar::Boolean(boolean) => boolean.to_string(),
        }
    }
}

#[cfg(test)]
mod declarations {
    use ts_rs::{Config, TS, TypeVisitor};

    use super::*;
    use crate::markers::Record;
    use crate::written_as;

    written_as!(Text => "string");
    written_as!(OsText => "string");
    written_as!(Amount => "number");

    macro_rules! declared_as {
        ($wrapper:ident => $shown:ty) => {
            impl<T: TS> TS for $wrapper<T> {
                type WithoutGenerics = Self;
                type OptionInnerType = Self;

                fn name(config: &Config) -> String {
                    <$shown>::name(config)
                }

                fn inline(config: &Config) -> String {
                    <$shown>::inline(config)
                }

                fn visit_dependencies(visitor: &mut impl TypeVisitor)
                where
                    Self: 'static,
                {
                    T::visit_generics(visitor);
                    visitor.visit::<T>();
                }
            }
        };
    }

    declared_as!(Verbatim => T);
    declared_as!(Dictionary => Record<T>);
}
