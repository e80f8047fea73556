//! Checks values against the shapes of `types::settings`, and mends what the CLI mends.
//!
//! A fault climbs until something lenient catches it. In managed settings every key catches its own, so that
//! one slip doesn't switch a whole policy off.

use serde_json::Value;
use types::resolved_settings::Effect;
use types::shape::{Field, Shape, Trait};

use super::report::{Fault, Report};
use super::{Object, constant};

type Outcome = Result<(), Fault>;

/// Checks a whole source. It is usable unless a fault reaches the top.
pub fn source(settings: &mut Object, shape: &Shape, report: &mut Report) -> bool {
    let mut usable = true;
    for field in shape.fields() {
        if field.lock().is_some() && settings.get(&field.key()).is_some_and(Value::is_null) {
            settings.shift_remove(&field.key());
        }
        if let Err(fault) = member(settings, field, report.is_managed(), report) {
            report.add(fault, Effect::SourceIgnored);
            usable = false;
        }
    }
    usable
}

pub fn value(value: &mut Value, shape: &Shape, report: &mut Report) -> Outcome {
    check(value, shape, false, report)
}

/// With `salvage`, an invalid member of `value` costs only itself.
fn check(value: &mut Value, shape: &Shape, salvage: bool, report: &mut Report) -> Outcome {
    let fits = match (shape, &mut *value) {
        (Shape::Any, _) | (Shape::Bool, Value::Bool(_)) => true,
        (Shape::Number { accepts, .. }, Value::Number(number)) => number.as_f64().is_some_and(accepts),
        (Shape::Text { accepts, .. }, Value::String(text)) => accepts(text),
        (Shape::Literal(literals), Value::String(text)) => literals.contains(&text.as_str()),
        (Shape::List { item, may_be_empty }, Value::Array(items)) => {
            if items.is_empty() && !may_be_empty {
                return Err(report.fault("the list must not be empty"));
            }
            return list(items, item, salvage, report);
        }
        (Shape::Map(item), Value::Object(entries)) => return map(entries, item, salvage, report),
        (Shape::Object { .. }, Value::Object(members)) => return object(members, shape, salvage, report),
        (Shape::Union(options), _) => return union(value, options, report),
        (Shape::Lenient(inner), _) => return check(value, inner, salvage, report),
        (Shape::Refined(inner, verdict), _) => {
            check(value, inner, salvage, report)?;
            return verdict(value).map_err(|reason| report.fault(reason));
        }
        (Shape::Closed(inner), _) => {
            let known = Vec::from_iter(inner.fields().into_iter().map(Field::key));
            let mut keys = value.as_object().into_iter().flat_map(Object::keys);
            return match keys.find(|key| !known.contains(key)) {
                Some(key) => Err(report.at_key(key, |report| report.fault("there is no such key"))),
                None => check(value, inner, salvage, report),
            };
        }
        _ => false,
    };
    if fits { Ok(()) } else { Err(mismatch(shape, value, report)) }
}

fn mismatch(shape: &Shape, value: &Value, report: &Report) -> Fault {
    if is_of_kind(value, shape) {
        report.fault(format!("expected {}", expectation(shape)))
    } else {
        report.mismatch(&expectation(shape), value)
    }
}

fn expectation(shape: &Shape) -> String {
    match shape {
        Shape::Any => "anything".into(),
        Shape::Bool => "true or false".into(),
        Shape::Number { expected, .. } | Shape::Text { expected, .. } => (*expected).into(),
        Shape::Literal(literals) => Vec::from_iter(literals.iter().map(|it| format!("{it:?}"))).join(" or "),
        Shape::List { .. } => "a list".into(),
        Shape::Map(_) | Shape::Object { .. } => "an object".into(),
        Shape::Lenient(inner) | Shape::Closed(inner) | Shape::Refined(inner, _) => expectation(inner),
        Shape::Union(options) => {
            let mut kinds = Vec::from_iter(options.iter().map(|option| expectation(option)));
            kinds.dedup();
            kinds.join(" or ")
        }
    }
}

fn is_of_kind(value: &Value, shape: &Shape) -> bool {
    match shape {
        Shape::Any => true,
        Shape::Bool => value.is_boolean(),
        Shape::Number { .. } => value.is_number(),
        Shape::Text { .. } | Shape::Literal(_) => value.is_string(),
        Shape::List { .. } => value.is_array(),
        Shape::Map(_) | Shape::Object { .. } => value.is_object(),
        Shape::Lenient(inner) | Shape::Closed(inner) | Shape::Refined(inner, _) => is_of_kind(value, inner),
        Shape::Union(options) => options.iter().any(|option| is_of_kind(value, option)),
    }
}

fn is_lenient(shape: &Shape) -> bool {
    matches!(shape, Shape::Lenient(_))
}

fn list(items: &mut Vec<Value>, shape: &Shape, salvage: bool, report: &mut Report) -> Outcome {
    let mut kept = Vec::with_capacity(items.len());
    for (index, mut item) in std::mem::take(items).into_iter().enumerate() {
        match report.at_index(index, |report| value(&mut item, shape, report)) {
            Ok(()) => kept.push(item),
            Err(fault) if salvage || is_lenient(shape) => report.add(fault, Effect::ValueIgnored),
            Err(fault) => return Err(fault),
        }
    }
    *items = kept;
    Ok(())
}

fn map(entries: &mut Object, shape: &Shape, salvage: bool, report: &mut Report) -> Outcome {
    for (key, mut entry) in std::mem::take(entries) {
        match report.at_key(&key, |report| value(&mut entry, shape, report)) {
            Ok(()) => _ = entries.insert(key, entry),
            Err(fault) if salvage || is_lenient(shape) => report.add(fault, Effect::ValueIgnored),
            Err(fault) => return Err(fault),
        }
    }
    Ok(())
}

fn object(members: &mut Object, shape: &Shape, salvage: bool, report: &mut Report) -> Outcome {
    let fields = shape.fields();
    let mut limited = Vec::new();
    for field in &fields {
        let errors = report.errors.len();
        member(members, field, salvage, report)?;
        // A list that drops bad entries in any source has still done its job.
        let is_damaged = report.errors.len() > errors
            && (field.is(Trait::Salvaged) || !members.contains_key(&field.key()));
        if let Some(keys) = field.limits()
            && is_damaged
        {
            limited.extend(keys.iter().map(|key| (*key, field.key())));
        }
    }
    for (key, cause) in limited {
        withhold(members, key, &cause, report);
    }
    if !shape.keeps_unknown_keys() {
        let known = Vec::from_iter(fields.into_iter().map(Field::key));
        members.retain(|key, _| {
            if !known.contains(key) {
                report.ignore(key, "there is no such key");
            }
            known.contains(key)
        });
    }
    Ok(())
}

/// Takes back a grant whose limits could not be read.
fn withhold(members: &mut Object, key: &str, cause: &str, report: &mut Report) {
    let fault = report.at_key(key, |report| report.fault(format!("{cause}, which limits it, is invalid")));
    match members.get_mut(key) {
        None => {}
        Some(Value::String(mode)) if matches!(mode.as_str(), "default" | "plan" | "dontAsk") => {}
        Some(Value::String(mode)) => {
            *mode = "default".into();
            report.add(fault, Effect::ValueReplaced);
        }
        Some(_) => {
            members.shift_remove(key);
            report.add(fault, Effect::ValueIgnored);
        }
    }
}

fn member(members: &mut Object, field: &Field, salvage: bool, report: &mut Report) -> Outcome {
    let key = field.key();
    let is_unused = field.traits.iter().any(
        |it| matches!(it, Trait::UnusedWhen(other, text) if members.get(*other).is_some_and(|it| it == text)),
    );
    let is_managed = report.is_managed();
    let is_switch =
        matches!(field.shape, Shape::Bool) && (field.lock().is_some() || field.is(Trait::Quotable));
    report.at_key(&key, |report| {
        let Some(value) = members.get_mut(&key) else {
            return if field.required { Err(report.fault("it is missing")) } else { Ok(()) };
        };
        if is_unset(value, field, salvage) {
            members.shift_remove(&key);
            return Ok(());
        }
        if salvage && is_switch {
            // Policy tools often quote their booleans.
            *value =
                value.as_str().and_then(|text| text.parse::<bool>().ok()).map_or(value.take(), Value::Bool);
        }
        let had_items = value.as_array().is_some_and(|items| !items.is_empty());
        let must_keep_some =
            field.limits().is_some() || field.is(Trait::Salvaged) && !field.is(Trait::NullIsUnset);
        let fault = match check(value, field.shape, is_managed && field.is(Trait::Salvaged), report) {
            Err(fault) => fault,
            Ok(()) if is_managed && had_items && must_keep_some && value == &Value::Array(Vec::new()) => {
                report.fault("none of its entries is valid")
            }
            Ok(()) => return Ok(()),
        };
        match stand_in(field, salvage) {
            Some(replacement) => {
                *value = replacement;
                report.add(fault, Effect::ValueReplaced);
            }
            None if salvage || is_unused || is_lenient(field.shape) => {
                members.shift_remove(&key);
                report.add(fault, Effect::ValueIgnored);
            }
            None => return Err(fault),
        }
        Ok(())
    })
}

fn is_unset(value: &Value, field: &Field, salvage: bool) -> bool {
    match value {
        Value::Null if field.is(Trait::NullIsUnset) => true,
        Value::Null if field.is(Trait::NullIsUnsetIfManaged) => salvage,
        Value::Null => salvage && !field.traits.iter().any(|it| matches!(it, Trait::FailsTo(_))),
        Value::Bool(false) => salvage && matches!(field.shape, Shape::Literal(["disable"])),
        _ => false,
    }
}

/// What an invalid value reads as.
fn stand_in(field: &Field, salvage: bool) -> Option<Value> {
    let written = field.find(|it| match it {
        Trait::Otherwise(json) => Some(json),
        Trait::FailsTo(json) | Trait::Lock(json) if salvage => Some(json),
        _ => None,
    });
    written.map(constant).or_else(|| locks(field).filter(|_| salvage))
}

/// The strictest value of a switch, or of every switch in a section.
fn locks(field: &Field) -> Option<Value> {
    if let Some(json) = field.lock() {
        return Some(constant(json));
    }
    let inner = field.shape.fields().into_iter().filter_map(|field| Some((field.key(), locks(field)?)));
    Some(Object::from_iter(inner)).filter(|section| !section.is_empty()).map(Value::Object)
}

fn union(given: &mut Value, options: &'static [&'static Shape], report: &mut Report) -> Outcome {
    let mut faults = Vec::new();
    for option in options.iter().filter(|option| is_of_kind(given, option)).collect::<Vec<_>>() {
        let (mut attempt, errors) = (given.clone(), report.errors.len());
        match value(&mut attempt, option, report) {
            Ok(()) => {
                *given = attempt;
                return Ok(());
            }
            Err(fault) => faults.push(fault),
        }
        report.errors.truncate(errors);
    }
    // Options that were never meant all fail on their tag. The one that was meant fails somewhere else.
    let is_lone = |fault: &Fault| faults.iter().filter(|other| other.key == fault.key).count() == 1;
    if let Some(index) = faults.iter().position(is_lone) {
        return Err(faults.swap_remove(index));
    }
    let merged = faults.into_iter().reduce(|all, next| match next.reason.strip_prefix("expected ") {
        Some(other) if !other.contains(", but") => {
            Fault { reason: format!("{} or {other}", all.reason), ..all }
        }
        _ => all,
    });
    Err(merged.unwrap_or_else(|| mismatch(&Shape::Union(options), given, report)))
}
