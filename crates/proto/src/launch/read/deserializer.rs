//! The serde side of the reader.

use std::marker::PhantomData;

use serde::de::{self, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};
use types::json::{Json, MAX_DEPTH, Text};
use types::options::{alternatives, marker};

use super::place::Place;
use super::{Error, Properties, Reader, Value};
use crate::launch::{Refusal, keys};

/// One value, and its place.
#[derive(Clone, Copy)]
pub(super) struct Reading<'a> {
    reader: &'a Reader<'a>,
    value: &'a Value,
    place: &'a Place<'a>,
    /// Whether it is an object with a life of its own, of which only the named properties are read.
    is_live: bool,
    /// Whether it lies within a value that is taken as plain JSON.
    is_in_json: bool,
}

impl<'a> Reading<'a> {
    pub fn new(reader: &'a Reader<'a>, value: &'a Value, place: &'a Place<'a>) -> Self {
        Self { reader, value, place, is_live: false, is_in_json: false }
    }

    /// Reads the value, and adds its place to an error that has none yet.
    pub fn read<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        let Self { place, value, .. } = self;
        seed.deserialize(self).map_err(|error| match error {
            Error::Expected(kind) => invalid(format!("{place} must be {kind}, not {value}")),
            Error::Missing(field) => invalid(format!("{place}.{field} is missing")),
            refused @ Error::Refused(_) => refused,
            fault => invalid(format!("{place} {fault}")),
        })
    }

    fn child<'b>(self, value: &'b Value, place: &'b Place<'b>) -> Reading<'b>
    where
        'a: 'b,
    {
        Reading { value, place, is_live: false, ..self }
    }

    fn enter(self, id: u32) -> Result<(), Error> {
        for (depth, container) in self.place.containers().enumerate() {
            if container == id && !self.is_live {
                return Err(Error::Unplaced("refers back to an object that contains it".into()));
            }
            if depth == MAX_DEPTH {
                let option = self.place.option();
                return Err(invalid(format!("{option} is nested more than {MAX_DEPTH} levels deep")));
            }
        }
        Ok(())
    }

    fn entries(self, id: u32, all: Properties) -> Entries<'a> {
        Entries { parent: self, id, rest: all.into_iter(), current: None }
    }

    /// Passes over the value of a key that is none of `known`, unless it was meant as something.
    fn pass_over(self, known: &[&str]) -> Result<(), Error> {
        let Place::Property(_, _, key) = self.place else { return Ok(()) };
        let json = || Self { is_in_json: true, ..self }.read(PhantomData::<Json>).ok();
        let warning = keys::judge(self.place, &key.lossy(), known, json)?;
        self.reader.warnings.borrow_mut().push(warning);
        Ok(())
    }

    /// The value's top level as JSON, which is enough to choose among the variants of an enum.
    fn outline(self) -> Result<serde_json::Value, Error> {
        let member = |(key, value): (Text, Value)| match value {
            Value::String(tag) if &key == "type" => (key.to_string(), tag.to_string().into()),
            _ => (key.to_string(), (!value.is_absent()).then_some(true).into()),
        };
        Ok(match self.value {
            Value::Number(_) => 0.into(),
            Value::String(text) => text.to_string().into(),
            Value::Array(_) => serde_json::Value::Array(Vec::new()),
            Value::Object(id) => {
                let properties = self.reader.objects.properties(*id, &[], true)?;
                serde_json::Value::Object(properties.into_iter().map(member).collect())
            }
            _ => serde_json::Value::Null,
        })
    }
}

fn invalid(message: String) -> Error {
    Refusal::Invalid(message).into()
}

fn expected<T>(kind: impl Into<String>) -> Result<T, Error> {
    Err(Error::Expected(kind.into()))
}

impl<'de> Deserializer<'de> for Reading<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Undefined | Value::Null => visitor.visit_unit(),
            Value::Boolean(boolean) => visitor.visit_bool(*boolean),
            Value::Number(_) => self.deserialize_f64(visitor),
            Value::String(text) | Value::Printable(_, text) => visitor.visit_bytes(text.as_ref()),
            Value::Array(_) => Self { is_in_json: true, ..self }.deserialize_seq(visitor),
            Value::Object(_) => Self { is_in_json: true, ..self }.deserialize_map(visitor),
            _ if self.is_in_json => expected("a JSON value"),
            // A function, say. Only a struct's store for unknown keys takes `none`, and it leaves that key out.
            _ => visitor.visit_none().and_then(|left_out| self.pass_over(&[]).map(|()| left_out)),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Value::Boolean(boolean) = self.value else { return expected("a boolean") };
        visitor.visit_bool(*boolean)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value.number() {
            Some(number) if number.is_finite() => visitor.visit_f64(number),
            Some(_) => expected("a finite number"),
            None => expected("a number"),
        }
    }

    /// A [`Text`], which keeps all that a JavaScript string can hold.
    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Value::String(text) = self.value else { return expected("a string") };
        visitor.visit_bytes(text.as_ref())
    }

    /// A `String` may end up in an argument or a variable, where a NUL would cut it short.
    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::String(text) if text.as_ref().contains(&0) => {
                Err(Error::Unplaced("can't hold a NUL character".into()))
            }
            Value::String(text) => visitor.visit_str(&text.lossy()),
            _ => expected("a string"),
        }
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_string(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.value.is_absent() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match (name, self.value) {
            (marker::CALLBACK, Value::Function(id)) => visitor.visit_newtype_struct(id.into_deserializer()),
            (marker::CALLBACK, _) => expected("a function"),
            (marker::AMOUNT, value) => match value.number() {
                Some(number) if number >= 0.0 => visitor.visit_newtype_struct(number.into_deserializer()),
                _ => expected("a number, 0 or more"),
            },
            (marker::LIVE, _) => visitor.visit_newtype_struct(Self { is_live: true, ..self }),
            (marker::ONE_OF, _) => visitor.visit_seq(Looks(Some(self.outline()?), Some(self))),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Value::Array(id) = *self.value else {
            // The items say what they take when they are offered what nothing takes.
            return match visitor.visit_seq(Looks(None, Some(self.child(&Value::Symbol, self.place)))) {
                Err(Error::Expected(item)) => match item.split_once(' ') {
                    Some((_, noun)) if !noun.contains(' ') => expected(format!("an array of {noun}s")),
                    _ => expected("an array"),
                },
                _ => expected("an array"),
            };
        };
        self.enter(id)?;
        visitor.visit_seq(Items {
            parent: self,
            id,
            rest: self.reader.objects.items(id)?.into_iter().enumerate(),
        })
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Value::Object(id) = *self.value else { return expected("an object") };
        self.enter(id)?;
        let mut properties = self.reader.objects.properties(id, &[], true)?;
        properties.retain(|(_, value)| *value != Value::Undefined);
        visitor.visit_map(self.entries(id, properties))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let id = match (self.value, self.value.id()) {
            (Value::Object(id), _) => *id,
            (_, Some(id)) if self.is_live => id,
            _ => return expected("an object"),
        };
        self.enter(id)?;
        let properties = self.reader.objects.properties(id, fields, !self.is_live)?.into_iter();
        let (known, unknown): (Properties, _) = properties
            .filter(|(_, value)| !value.is_absent())
            .partition(|(key, _)| fields.iter().any(|field| key == *field));
        for (key, value) in &unknown {
            self.child(value, &Place::Property(self.place, id, key)).pass_over(fields)?;
        }
        visitor.visit_map(self.entries(id, known))
    }

    /// An enum whose variants are plain strings.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let choices = || alternatives(variants.iter().map(|variant| format!("'{variant}'")));
        let Value::String(text) = self.value else { return expected(choices()) };
        match variants.iter().find(|variant| text == **variant) {
            Some(variant) => visitor.visit_enum(variant.into_deserializer()),
            None => Err(Error::Unplaced(format!("must be {}, not '{text}'", choices()))),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 char str byte_buf unit unit_struct tuple tuple_struct
    }
}

struct Entries<'a> {
    parent: Reading<'a>,
    id: u32,
    rest: std::vec::IntoIter<(Text, Value)>,
    current: Option<(Text, Value)>,
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.current = self.rest.next();
        let Some((key, _)) = &self.current else { return Ok(None) };
        let key = seed.deserialize(self.parent.child(&Value::String(key.clone()), self.parent.place));
        key.map(Some).map_err(|error| Error::Unplaced(format!("has a key that is not valid: it {error}")))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        let (key, value) = self.current.take().expect("serde asks for the key first");
        self.parent.child(&value, &Place::Property(self.parent.place, self.id, &key)).read(seed)
    }
}

struct Items<'a> {
    parent: Reading<'a>,
    id: u32,
    rest: std::iter::Enumerate<std::vec::IntoIter<Value>>,
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        let Some((index, value)) = self.rest.next() else { return Ok(None) };
        self.parent.child(&value, &Place::Item(self.parent.place, self.id, index)).read(seed).map(Some)
    }
}

/// A value's outline and then the value, offered as a sequence.
struct Looks<'a>(Option<serde_json::Value>, Option<Reading<'a>>);

impl<'de> de::SeqAccess<'de> for Looks<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        match self.0.take() {
            Some(outline) => seed.deserialize(outline).map(Some).map_err(de::Error::custom),
            None => self.1.take().map(|reading| seed.deserialize(reading)).transpose(),
        }
    }
}
