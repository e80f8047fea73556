//! Picks values out of JSON without building anything. Most of a transcript's bytes are only ever skipped.

use tape::syntax::{Parsed, Rejected, expect, peek, skip_space, skip_string, skip_value};
use types::json::Text;

/// The text of a valid JSON value, or nothing for a field that is absent.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Value<'a>(pub &'a [u8]);

impl<'a> Value<'a> {
    pub const NULL: Value<'static> = Value(b"null");
    pub const TRUE: Value<'static> = Value(b"true");

    /// The one object that a line or a small file holds.
    pub fn parse_object(json: &'a [u8]) -> Option<Self> {
        let mut cursor = Cursor::new(super::transcript::trim(json));
        cursor.value().ok().filter(|value| value.is_object() && cursor.is_done())
    }

    pub fn is_present(self) -> bool {
        !self.0.is_empty()
    }

    pub fn is_true(self) -> bool {
        self.0 == b"true"
    }

    /// Whether JavaScript's `if` would take it.
    pub fn is_set(self) -> bool {
        !matches!(self.0, b"" | b"false" | b"null" | b"0" | b"\"\"")
    }

    pub fn is_string(self) -> bool {
        self.0.first() == Some(&b'"')
    }

    pub fn is_array(self) -> bool {
        self.0.first() == Some(&b'[')
    }

    pub fn is_object(self) -> bool {
        self.0.first() == Some(&b'{')
    }

    /// `self`, unless it is absent or `null`.
    pub fn or(self, other: Self) -> Self {
        if matches!(self.0, b"" | b"null") { other } else { self }
    }

    /// What stands between a string's quotes, or nothing. Escapes stay, so this is for names and ids.
    pub fn name(self) -> &'a [u8] {
        if self.is_string() { &self.0[1..self.0.len() - 1] } else { b"" }
    }

    pub fn is(self, name: &str) -> bool {
        self.name() == name.as_bytes()
    }

    pub fn is_any(self, names: &[&str]) -> bool {
        names.iter().any(|name| self.is(name))
    }

    pub fn text(self) -> Option<Text> {
        self.is_string().then(|| serde_json::from_str(&String::from_utf8_lossy(self.0)).ok()).flatten()
    }

    pub fn number(self) -> Option<f64> {
        str::from_utf8(self.0).ok()?.parse().ok()
    }

    /// An object's keys and values. Anything else has none.
    pub fn members(self) -> impl Iterator<Item = (&'a [u8], Value<'a>)> {
        let mut cursor = Cursor { json: self.0, at: if self.is_object() { 1 } else { self.0.len() } };
        std::iter::from_fn(move || {
            let member = (cursor.key().ok()?, cursor.value().ok()?);
            cursor.take(b',');
            Some(member)
        })
    }

    /// An array's items. Anything else has none.
    pub fn items(self) -> impl Iterator<Item = Value<'a>> {
        let mut cursor = Cursor { json: self.0, at: if self.is_array() { 1 } else { self.0.len() } };
        std::iter::from_fn(move || {
            let item = cursor.value().ok()?;
            cursor.take(b',');
            Some(item)
        })
    }

    /// Reads no further than the key, which is what makes it cheap to ask a large object for its `type`.
    pub fn get(self, key: &str) -> Self {
        self.members().find(|member| member.0 == key.as_bytes()).unwrap_or_default().1
    }
}

/// Checks JSON in one pass, and lets the caller step into the parts that it cares about.
pub struct Cursor<'a> {
    json: &'a [u8],
    at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(json: &'a [u8]) -> Self {
        Self { json, at: 0 }
    }

    pub fn is_done(&self) -> bool {
        skip_space(self.json, self.at) == self.json.len()
    }

    #[inline]
    pub fn value(&mut self) -> Parsed<Value<'a>> {
        let start = skip_space(self.json, self.at);
        self.at = match peek(self.json, start) {
            b'"' => skip_string(self.json, start)?,
            _ => skip_value(self.json, start, 0)?,
        };
        Ok(Value(&self.json[start..self.at]))
    }

    /// Reads a value. If it is an object, `member` is given each key and must read that key's value.
    #[inline]
    pub fn object(&mut self, mut member: impl FnMut(&'a [u8], &mut Self) -> Parsed<()>) -> Parsed<Value<'a>> {
        self.sequence(*b"{}", |cursor| member(cursor.key()?, cursor))
    }

    /// Reads a value. If it is an array, `item` must read each item.
    #[inline]
    pub fn array(&mut self, item: impl FnMut(&mut Self) -> Parsed<()>) -> Parsed<Value<'a>> {
        self.sequence(*b"[]", item)
    }

    #[inline]
    fn sequence(
        &mut self,
        [open, close]: [u8; 2],
        mut each: impl FnMut(&mut Self) -> Parsed<()>,
    ) -> Parsed<Value<'a>> {
        if !self.take(open) {
            return self.value();
        }
        let start = self.at - 1;
        if !self.take(close) {
            loop {
                each(self)?;
                if !self.take(b',') {
                    break;
                }
            }
            if !self.take(close) {
                return Err(Rejected::NotJson);
            }
        }
        Ok(Value(&self.json[start..self.at]))
    }

    #[inline]
    fn key(&mut self) -> Parsed<&'a [u8]> {
        let start = skip_space(self.json, self.at);
        let end = skip_string(self.json, start)?;
        self.at = expect(self.json, skip_space(self.json, end), b":")?;
        Ok(&self.json[start + 1..end - 1])
    }

    #[inline]
    fn take(&mut self, byte: u8) -> bool {
        let at = skip_space(self.json, self.at);
        let found = peek(self.json, at) == byte;
        self.at = at + usize::from(found);
        found
    }
}
