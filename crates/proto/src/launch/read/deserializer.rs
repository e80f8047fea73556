//! The serde side of the reader.

use serde::de::value::{BytesDeserializer, StrDeserializer};
use serde::de::{self, DeserializeSeed, Deserializer, Visitor};
use types::json::{MAX_DEPTH, Text};

use super::place::Place;
use super::{Error, Properties, Reader, Value, near_miss, union};
use crate::launch::{Refusal, Warning};

/// What becomes of the properties that a struct does not name.
#[derive(Clone, Copy, PartialEq)]
enum Others {
    Warned,
    Accepted,
    Unread,
}

/// One value, and its place.
#[derive(Clone, Copy)]
pub(super) struct Reading<'a> {
    reader: &'a Reader<'a>,
    value: &'a Value,
    place: &'a Place<'a>,
    others: Others,
    /// Whether this is the copy that follows a check.
    copying: bool,
}

impl<'a> Reading<'a> {
    pub fn new(reader: &'a Reader<'a>, value: &'a Value, place: &'a Place<'a>) -> Self {
        Self { reader, value, place, others: Others::Warned, copying: false }
    }

    /// Reads the value, and adds its place to an error that has none yet.
    pub fn read<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        let Self { place, value, .. } = self;
        seed.deserialize(self).map_err(|error| match error {
            Error::Unplaced(fault) => invalid(format!("{place} {fault}")),
            Error::Expected(kind) => invalid(format!("{place} must be {kind}, not {value}")),
            Error::Missing(field) => invalid(format!("{place}.{field} is missing")),
            refused @ Error::Refused(_) => refused,
        })
    }

    fn child<'b>(self, value: &'b Value, place: &'b Place<'b>) -> Reading<'b>
    where
        'a: 'b,
    {
        Reading { copying: self.copying, ..Reading::new(self.reader, value, place) }
    }

    fn enter(self, id: u32) -> Result<(), Error> {
        for (depth, container) in self.place.containers().enumerate() {
            if container == id && self.others != Others::Unread {
                return Err(Error::Unplaced("refers back to an object that contains it".into()));
            }
            if depth == MAX_DEPTH {
                return Err(invalid(format!(
                    "{} is nested more than {MAX_DEPTH} levels deep",
                    self.place.option()
                )));
            }
        }
        Ok(())
    }

    fn withhold(self) {
        if let Place::Property(_, id, key) = *self.place {
            self.reader.withheld.borrow_mut().insert((id, key.clone()));
        }
    }

    fn visit_properties<'de, V: Visitor<'de>>(
        self,
        id: u32,
        all: Properties,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_map(Entries { parent: self, id, rest: all.into_iter(), current: None })
    }

    fn check_name(self, id: u32, key: &Text, value: &Value, fields: &[&'static str]) -> Result<(), Error> {
        if fields.iter().any(|field| key == *field) || value.is_absent() {
            return Ok(());
        }
        let place = Place::Property(self.place, id, key);
        if let Some(meant) = near_miss(&key.lossy(), fields) {
            return Err(Refusal::misspelt(place, meant).into());
        }
        if self.others == Others::Warned {
            self.reader.warnings.borrow_mut().push(Warning::unknown(&place));
            if let Value::Function(_) = value {
                self.child(value, &place).withhold();
            }
        }
        Ok(())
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
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Object(_) => self.deserialize_map(visitor),
            Value::Function(_) | Value::Exotic(..) | Value::Bigint | Value::Symbol => {
                expected("a JSON value")
            }
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if let Value::Boolean(boolean) = self.value {
            visitor.visit_bool(*boolean)
        } else {
            expected("a boolean")
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value.number() {
            Some(number) if number.is_finite() => visitor.visit_f64(number),
            Some(_) => expected("a finite number"),
            None => expected("a number"),
        }
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if let Value::String(text) = self.value {
            visitor.visit_bytes(text.as_ref())
        } else {
            expected("a string")
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if let Value::String(text) = self.value {
            visitor.visit_str(&text.lossy())
        } else {
            expected("a string")
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.value.is_absent() {
            self.withhold();
            return visitor.visit_none();
        }
        visitor.visit_some(self)
    }

    /// The wrappers of `types::options` that change how a value is read.
    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match (name, self.value) {
            ("Callback", Value::Function(id)) => {
                visitor.visit_newtype_struct(de::value::U32Deserializer::new(*id))
            }
            ("Callback", _) => expected("a function"),
            ("Amount", value) => match value.number() {
                Some(number) if number >= 0.0 => {
                    visitor.visit_newtype_struct(de::value::F64Deserializer::new(number))
                }
                _ => expected("a number, 0 or more"),
            },
            ("Live", _) => {
                self.withhold();
                visitor.visit_newtype_struct(Self { others: Others::Unread, ..self })
            }
            ("Partly", _) => visitor.visit_newtype_struct(Self { others: Others::Accepted, ..self }),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    /// `Verbatim`, whose two fields are the same value: first checked, then copied.
    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_seq(Same([self, Self { copying: true, ..self }].into_iter()))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Value::Array(id) = *self.value else {
            // The items say what they take when they are offered what nothing takes.
            return match visitor.visit_seq(Same([self.child(&Value::Symbol, self.place)].into_iter())) {
                Err(Error::Expected(item)) => match item.strip_prefix("a ").or(item.strip_prefix("an ")) {
                    Some(noun) if !noun.contains(' ') => expected(format!("an array of {noun}s")),
                    _ => expected("an array"),
                },
                _ => expected("an array"),
            };
        };
        self.enter(id)?;
        visitor.visit_seq(Items {
            parent: self,
            id,
            rest: self.reader.source.items(id)?.into_iter().enumerate(),
        })
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Value::Object(id) = *self.value else { return expected("an object") };
        self.enter(id)?;
        let mut properties = self.reader.source.properties(id, &[], true)?;
        properties.retain(|(key, value)| {
            *value != Value::Undefined
                && !(self.copying && self.reader.withheld.borrow().contains(&(id, key.clone())))
        });
        self.visit_properties(id, properties, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let id = match (self.value, self.value.id()) {
            (Value::Object(id), _) => *id,
            (_, Some(id)) if self.others == Others::Unread => id,
            _ => return expected("an object"),
        };
        self.enter(id)?;
        let properties = self.reader.source.properties(id, fields, self.others != Others::Unread)?;
        for (key, value) in &properties {
            self.check_name(id, key, value, fields)?;
        }
        self.visit_properties(id, properties, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let tag = match *self.value {
            Value::Object(id) => self.reader.source.properties(id, &["type"], false)?.pop(),
            _ => None,
        };
        let tag = tag.map_or(Value::Undefined, |(_, tag)| tag);
        let shown = match (union::choose(variants, self.value, &tag), self.value, &tag) {
            (Some(variant), ..) => return visitor.visit_enum(Variant(self, variant)),
            (None, Value::String(text), _) if variants.iter().any(|variant| union::is_literal(variant)) => {
                format!("'{text}'")
            }
            (None, _, Value::String(tag)) => format!("{{ type: '{tag}' }}"),
            _ => return expected(union::describe(variants)),
        };
        Err(Error::Unplaced(format!("must be {}, not {shown}", union::describe(variants))))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 char str byte_buf unit unit_struct tuple identifier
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
        let key = seed.deserialize(BytesDeserializer::<Error>::new(key.as_ref()));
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

/// Readings of one place, offered as a sequence.
struct Same<'a, const N: usize>(std::array::IntoIter<Reading<'a>, N>);

impl<'de, const N: usize> de::SeqAccess<'de> for Same<'_, N> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.0.next().map(|reading| seed.deserialize(reading)).transpose()
    }
}

struct Variant<'a>(Reading<'a>, &'static str);

impl<'de, 'a> de::EnumAccess<'de> for Variant<'a> {
    type Error = Error;
    type Variant = Reading<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Reading<'a>), Error> {
        Ok((seed.deserialize(StrDeserializer::<Error>::new(self.1))?, self.0))
    }
}

impl<'de> de::VariantAccess<'de> for Reading<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_struct("", fields, visitor)
    }
}
