//! Lenient reading of the few frames that a run looks into.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::value::RawValue;
use types::json::Text;

/// The fields of a JSON object, unparsed. One of an unexpected type reads as absent, and spoils no other.
#[derive(Default)]
pub struct Fields<'a>(IndexMap<Text, &'a RawValue>);

impl<'a> Fields<'a> {
    /// Has no fields unless `json` is an object.
    pub fn of(json: &'a str) -> Self {
        Self(serde_json::from_str(json).unwrap_or_default())
    }

    pub fn raw(&self, key: &str) -> Option<&'a RawValue> {
        self.0.iter().find(|(name, _)| *name == key).map(|(_, value)| *value)
    }

    pub fn get<T: Deserialize<'a>>(&self, key: &str) -> Option<T> {
        serde_json::from_str(self.raw(key)?.get()).ok()
    }

    pub fn text(&self, key: &str) -> Option<String> {
        self.get::<Text>(key).map(|text| text.to_string())
    }

    pub fn is(&self, key: &str, text: &str) -> bool {
        self.get::<Text>(key).is_some_and(|value| value == *text)
    }

    pub fn is_true(&self, key: &str) -> bool {
        self.get(key) == Some(true)
    }

    pub fn object(&self, key: &str) -> Self {
        self.raw(key).map(|value| Self::of(value.get())).unwrap_or_default()
    }

    pub fn list(&self, key: &str) -> Vec<&'a RawValue> {
        self.get(key).unwrap_or_default()
    }

    /// The object, with this field last.
    pub fn with(&self, key: &str, value: &RawValue) -> Box<RawValue> {
        // serde can't write a key that has a lone surrogate.
        let others =
            self.iter().filter(|(name, _)| *name != key).map(|(name, value)| (name.to_json(), value));
        let fields =
            others.chain([(Text::from(key).to_json(), value)]).map(|(name, value)| format!("{name}:{value}"));
        RawValue::from_string(format!("{{{}}}", Vec::from_iter(fields).join(",")))
            .expect("the parts are JSON")
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Text, &'a RawValue)> {
        self.0.iter().map(|(name, value)| (name, *value))
    }
}
