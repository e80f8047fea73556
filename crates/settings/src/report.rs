//! Collects what is wrong with one source.

use std::fmt::{Display, Write};

use serde_json::Value;
use types::resolved_settings::{
    Effect, PolicySettingsOrigin, ProvenanceEntry, ResolvedSettingSource, SettingsError,
};

pub struct Fault {
    pub key: String,
    pub reason: String,
}

pub struct Report<'a> {
    pub from: ProvenanceEntry,
    pub errors: &'a mut Vec<SettingsError>,
    /// The path of the value being looked at.
    key: String,
}

impl<'a> Report<'a> {
    pub fn new(from: ProvenanceEntry, errors: &'a mut Vec<SettingsError>) -> Self {
        Self { from, errors, key: String::new() }
    }

    pub fn managed(origin: PolicySettingsOrigin, errors: &'a mut Vec<SettingsError>) -> Self {
        Self::new(managed_by(origin), errors)
    }

    pub fn is_managed(&self) -> bool {
        self.from.source == ResolvedSettingSource::Managed
    }

    pub fn at_key<T>(&mut self, key: &str, look: impl FnOnce(&mut Self) -> T) -> T {
        let dot = if self.key.is_empty() { "" } else { "." };
        self.at(format_args!("{dot}{}", clip(key)), look)
    }

    pub fn at_index<T>(&mut self, index: usize, look: impl FnOnce(&mut Self) -> T) -> T {
        self.at(format_args!("[{index}]"), look)
    }

    fn at<T>(&mut self, step: impl Display, look: impl FnOnce(&mut Self) -> T) -> T {
        let length = self.key.len();
        write!(self.key, "{step}").expect("a string can grow");
        let result = look(self);
        self.key.truncate(length);
        result
    }

    pub fn fault(&self, reason: impl Into<String>) -> Fault {
        Fault { key: self.key.clone(), reason: reason.into() }
    }

    pub fn mismatch(&self, expected: &str, found: &Value) -> Fault {
        self.fault(format!("expected {expected}, but found {}", describe(found)))
    }

    pub fn add(&mut self, Fault { key, reason }: Fault, effect: Effect) {
        let key = Some(key).filter(|key| !key.is_empty());
        self.errors.push(SettingsError { from: self.from.clone(), key, reason, effect });
    }

    pub fn ignore(&mut self, key: &str, reason: &str) {
        let fault = self.at_key(key, |report| report.fault(reason));
        self.add(fault, Effect::ValueIgnored);
    }
}

pub fn managed_by(origin: PolicySettingsOrigin) -> ProvenanceEntry {
    ProvenanceEntry { source: ResolvedSettingSource::Managed, path: None, policy_origin: Some(origin) }
}

/// Never quotes a string: a misplaced one may be a secret, and errors end up in logs.
pub fn describe(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(true) => "true",
        Value::Bool(false) => "false",
        Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Array(_) => "a list",
        Value::Object(_) => "an object",
    }
}

/// A long key would otherwise be copied into every error beneath it.
fn clip(key: &str) -> &str {
    key.char_indices().nth(200).map_or(key, |(end, _)| &key[..end])
}
