//! What becomes of a key that we don't know.

use std::fmt::Display;

use settings_rules::guards::{may_restrict, near_miss, resembles};
use types::json::Json;
use types::options::Options;

use super::{Refusal, Warning, read};

/// Refuses the key `name` at `place` if it was meant as one of the `known` keys, or as a guard. Any other gets a
/// warning: apps pass keys of their own, and a newer CLI knows more. `value` gives `None` for what is not JSON.
pub fn judge(
    place: impl Display,
    name: &str,
    known: &[impl AsRef<str>],
    value: impl FnOnce() -> Option<Json>,
) -> Result<Warning, Refusal> {
    if let Some(meant) = near_miss(name, known) {
        return Err(Refusal::misspelt(place, meant));
    }
    let restricts =
        || value().and_then(|json| serde_json::to_value(json).ok()).is_none_or(|it| may_restrict(&it));
    match resembles(name, known).filter(|_| restricts()) {
        Some(reason) => Err(Refusal::at(place, reason)),
        None => Ok(Warning::unknown(place)),
    }
}

/// Judges a key that the function `caller` found beside `options`, where it has the parameters `known`.
pub fn check_parameter(caller: &str, name: &str, known: &[String]) -> Result<Warning, Refusal> {
    let (place, options) = (format!("{caller}: {name}"), read::keys_of::<Options>());
    if ["option", "opts", "config"].contains(&name) && known.iter().any(|key| key == "options") {
        return Err(Refusal::misspelt(place, "options"));
    }
    if near_miss(name, options).is_some() || resembles(name, options).is_some() {
        return Err(Refusal::at(place, "has no effect beside options: move it into them"));
    }
    judge(place, name, known, || None)
}
