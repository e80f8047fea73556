//! Writes JSON out of pieces of other JSON, so that what we don't change keeps its bytes.

use super::scan::Value;

/// An object that is being written. It closes when dropped.
pub struct Object<'a> {
    out: &'a mut Vec<u8>,
    is_empty: bool,
}

impl<'a> Object<'a> {
    pub fn new(out: &'a mut Vec<u8>) -> Self {
        out.push(b'{');
        Self { out, is_empty: true }
    }

    /// Writes a key, and returns where its value must go.
    pub fn key(&mut self, key: impl AsRef<[u8]>) -> &mut Vec<u8> {
        self.separate();
        self.out.push(b'"');
        self.out.extend_from_slice(key.as_ref());
        self.out.extend_from_slice(b"\":");
        self.out
    }

    /// Writes nothing for an absent value.
    pub fn value(&mut self, key: impl AsRef<[u8]>, value: Value) -> &mut Self {
        if value.is_present() {
            self.key(key).extend_from_slice(value.0);
        }
        self
    }

    /// Writes a string that is already escaped, or needs no escapes.
    pub fn name(&mut self, key: impl AsRef<[u8]>, name: impl AsRef<[u8]>) -> &mut Self {
        let out = self.key(key);
        out.push(b'"');
        out.extend_from_slice(name.as_ref());
        out.push(b'"');
        self
    }

    pub fn flag(&mut self, key: &str, is_set: bool) -> &mut Self {
        if is_set { self.value(key, Value::TRUE) } else { self }
    }

    /// Copies the members of an object that was written by this type.
    pub fn spread(&mut self, object: &[u8]) -> &mut Self {
        if let [b'{', members @ .., b'}'] = object
            && !members.is_empty()
        {
            self.separate();
            self.out.extend_from_slice(members);
        }
        self
    }

    fn separate(&mut self) {
        if !std::mem::take(&mut self.is_empty) {
            self.out.push(b',');
        }
    }
}

impl Drop for Object<'_> {
    fn drop(&mut self) {
        self.out.push(b'}');
    }
}

pub fn array<T>(
    out: &mut Vec<u8>,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut Vec<u8>, T),
) {
    out.push(b'[');
    for (position, item) in items.into_iter().enumerate() {
        if position > 0 {
            out.push(b',');
        }
        write(out, item);
    }
    out.push(b']');
}

/// Writes an entry of one `type`, with its line ending.
pub fn line(out: &mut Vec<u8>, kind: &str, fields: impl FnOnce(&mut Object)) {
    fields(Object::new(out).name("type", kind));
    out.push(b'\n');
}

pub fn object(fields: impl FnOnce(&mut Object)) -> Vec<u8> {
    let mut json = Vec::new();
    fields(&mut Object::new(&mut json));
    json
}

/// A copy of an object, in which `key` has another value if it has one at all. An absent value removes it.
pub fn replaced(original: Value, key: &str, value: Value) -> Vec<u8> {
    object(|copy| {
        for (name, old) in original.members() {
            copy.value(name, if name == key.as_bytes() { value } else { old });
        }
    })
}
