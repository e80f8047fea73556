//! The CLI's rules for settings: which values it takes, whom it trusts, and how sources merge. It reads no files.

mod check;
pub mod denied_models;
pub mod guards;
mod hooks;
pub mod lost;
pub mod managed;
pub mod merge;
pub mod parse;
pub mod report;
pub mod sandbox;
pub mod source;
pub mod trust;

use std::collections::HashSet;

use serde_json::Value;
use types::resolved_settings::{
    Effect, Object, PolicySettingsOrigin as Origin, ProvenanceEntry, ResolvedSettingSource, SettingsError,
};

use self::report::{Report, managed_by};

/// What the CLI would ignore of the `settings` option, or with `managed` of the `managedSettings` option.
pub fn faults(json: &str, managed: bool) -> Vec<SettingsError> {
    let mut errors = Vec::new();
    let flag = ProvenanceEntry { source: ResolvedSettingSource::Flag, path: None, policy_origin: None };
    let report = &mut Report::new(if managed { managed_by(Origin::Parent) } else { flag }, &mut errors);
    match source::load(parse::text(json), report) {
        Some(mut settings) if managed => trust::of_parent(&mut settings, &[], report),
        Some(mut settings) => trust::of_unmanaged(&mut settings, None, report),
        None => {}
    }
    errors
}

/// The value that a [`Trait`](types::shape::Trait) writes as JSON.
fn constant(json: &str) -> Value {
    serde_json::from_str(json).expect("traits hold valid JSON")
}

/// Appends `more`, and drops every repeat of a scalar. Equal objects both stay, as they do in the CLI.
fn unite(list: &mut Vec<Value>, more: Vec<Value>) {
    let mut seen = HashSet::new();
    list.extend(more);
    list.retain(|item| item.is_object() || item.is_array() || seen.insert(item.clone()));
}
