//! Reads the enums that JSON writes with no wrapper, such as a value that is a string or an object.
//!
//! Serde's `untagged` would try each variant and report none of their errors. This picks the variant from the look
//! of the value, so that a mistake inside it is reported as such.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeSeed, Deserializer, Error, Unexpected};
use serde_json::Value;

/// The values that a variant takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Takes<'a> {
    Number,
    String,
    /// This one string.
    Literal(&'a str),
    Array,
    /// An object with this `type`.
    Tagged(&'a str),
    /// An object with this `type`, or with none.
    DefaultTag(&'a str),
    /// Any other object.
    Object,
}

pub(super) trait OneOf: Sized {
    /// For each variant, what it takes and the words for that in an error. It goes unmentioned if it has none.
    const CHOICES: &[(Takes<'static>, &str)];

    fn read<'de, D: Deserializer<'de>>(choice: Takes, value: D) -> Result<Self, D::Error>;

    /// A better error than the variant would give, for a common mistake.
    fn objection(_outline: &Value) -> Option<&'static str> {
        None
    }
}

/// Implements `Deserialize` from a table: what a variant takes, the words for that, and how to make the variant.
macro_rules! one_of {
    ($name:ident { $($takes:ident $(($text:literal))?, $words:literal => $make:expr;)+ } $($objection:item)?) => {
        const _: () = {
            use serde::{Deserialize, Deserializer};
            use $crate::options::one_of::{Choosing, OneOf, Takes};

            impl OneOf for $name {
                const CHOICES: &[(Takes<'static>, &str)] = &[$((Takes::$takes $(($text))?, $words)),+];

                fn read<'de, D: Deserializer<'de>>(choice: Takes, value: D) -> Result<Self, D::Error> {
                    match choice {
                        $(Takes::$takes $(($text))? => Deserialize::deserialize(value).map($make),)+
                        _ => unreachable!("the choice is one of CHOICES"),
                    }
                }

                $($objection)?
            }

            impl<'de> Deserialize<'de> for $name {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    deserializer.deserialize_newtype_struct($crate::options::marker::ONE_OF, Choosing(Default::default()))
                }
            }
        };
    };
}
pub(super) use one_of;

pub(super) struct Choosing<T>(pub PhantomData<T>);

impl<T: OneOf> Choosing<T> {
    /// `outline` needs to be true only to the value's top level.
    fn choose<E: Error>(&self, outline: &Value) -> Result<Chosen<T>, E> {
        if let Some(objection) = T::objection(outline) {
            return Err(E::custom(objection));
        }
        let tag = outline["type"].as_str();
        let find =
            |fits: &dyn Fn(Takes) -> bool| T::CHOICES.iter().map(|choice| choice.0).find(|it| fits(*it));
        let letters = |text: &str| text.replace(['_', '-'], "").to_lowercase();
        let is_near = |known: &str| tag.is_some_and(|tag| letters(tag) == letters(known));
        let has_near_tag = find(&|it| matches!(it, Takes::Tagged(it) | Takes::DefaultTag(it) if is_near(it)));
        let exact = find(&|takes| match takes {
            Takes::Literal(text) => outline == text,
            Takes::Tagged(known) => tag == Some(known),
            Takes::DefaultTag(known) => outline.is_object() && tag.is_none_or(|tag| tag == known),
            _ => false,
        });
        let choice = exact.or(find(&|takes| match takes {
            Takes::Number => outline.is_number(),
            Takes::String => outline.is_string(),
            Takes::Array => outline.is_array(),
            Takes::Object => outline.is_object() && has_near_tag.is_none(),
            _ => false,
        }));
        let expected: &dyn de::Expected = self;
        choice.map(|choice| Chosen(choice, PhantomData)).ok_or_else(|| match (outline, tag) {
            (Value::String(text), _) if find(&|it| matches!(it, Takes::Literal(_))).is_some() => {
                E::custom(format_args!("must be {expected}, not '{text}'"))
            }
            (_, Some(tag)) => E::custom(format_args!("must be {expected}, not {{ type: '{tag}' }}")),
            _ => E::invalid_type(Unexpected::Other("a value of another kind"), expected),
        })
    }
}

impl<'de, T: OneOf> de::Visitor<'de> for Choosing<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words = T::CHOICES.iter().map(|choice| choice.1).filter(|words| !words.is_empty());
        f.write_str(&alternatives(words))
    }

    /// Ordinary JSON, which can be read only once, is held in memory for a second look.
    fn visit_newtype_struct<D: Deserializer<'de>>(self, json: D) -> Result<T, D::Error> {
        let value: Value = de::Deserialize::deserialize(json)?;
        self.choose::<D::Error>(&value)?.deserialize(value).map_err(Error::custom)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut looks: A) -> Result<T, A::Error> {
        let outline: Value = looks.next_element()?.unwrap_or_default();
        looks.next_element_seed(self.choose(&outline)?)?.ok_or_else(|| Error::invalid_length(1, &self))
    }
}

struct Chosen<T>(Takes<'static>, PhantomData<T>);

impl<'de, T: OneOf> DeserializeSeed<'de> for Chosen<T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<T, D::Error> {
        T::read(self.0, value)
    }
}

/// Such as `a, b or c`.
pub fn alternatives(choices: impl IntoIterator<Item = impl Into<String>>) -> String {
    let mut choices = Vec::from_iter(choices.into_iter().map(Into::into));
    let last = choices.pop().unwrap_or_default();
    if choices.is_empty() { last } else { format!("{} or {last}", choices.join(", ")) }
}
