//! Lays one source over another.

use std::collections::HashMap;

use serde_json::Value;
use types::resolved_settings::ResolvedSettingSource;
use types::settings::Settings;
use types::shape::{Field, Shape, Shaped, Trait};

use super::{Object, constant, sandbox, unite};

/// What is being laid over what.
#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    /// A source, over all those below it.
    Source(ResolvedSettingSource),
    /// A file, over another file of the same source.
    Sibling,
    /// An administrator's settings, over those of a lower administrator.
    OverAdmin,
    /// An administrator's settings, over the `managedSettings` option.
    OverParent,
}

pub fn merge(low: &mut Object, mut high: Object, layer: Layer) {
    sandbox::drop_futile_asks(low, &high);
    sandbox::drop_futile_asks(&mut high, low);
    objects(low, high, Settings::SHAPE, layer);
}

fn objects(low: &mut Object, high: Object, shape: &Shape, layer: Layer) {
    let fields: HashMap<_, _> = shape.fields().into_iter().map(|field| (field.key(), field)).collect();
    for (key, high) in high {
        let field = fields.get(&key).copied();
        match (low.get_mut(&key), field) {
            (None, _) => _ = low.insert(key, high),
            (Some(low), Some(field)) if prevails(low, &high, field, layer) => {}
            (Some(low), Some(field)) if is_replaced(field, layer) => *low = high,
            (Some(low), _) => match (low, high) {
                (Value::Object(low), Value::Object(high))
                    if field.is_some_and(|it| it.is(Trait::EntriesReplaced)) =>
                {
                    low.extend(high);
                }
                (Value::Object(low), Value::Object(high)) => {
                    objects(low, high, field.map_or(shape.entry(), |field| field.shape), layer);
                }
                (Value::Array(low), Value::Array(high)) if layer == Layer::OverAdmin => {
                    let lower = std::mem::replace(low, high);
                    unite(low, lower);
                }
                (Value::Array(low), Value::Array(high)) => unite(low, high),
                (Value::Array(_), Value::Object(_)) => {}
                (low, high) => *low = high,
            },
        }
    }
}

fn is_replaced(field: &Field, layer: Layer) -> bool {
    field.traits.iter().any(|it| match it {
        Trait::Replaced => true,
        Trait::ReplacedByManaged => {
            matches!(
                layer,
                Layer::Source(ResolvedSettingSource::Managed) | Layer::OverAdmin | Layer::OverParent
            )
        }
        Trait::ReplacedAmongManaged => matches!(layer, Layer::OverAdmin | Layer::OverParent),
        _ => false,
    })
}

/// Whether the lower source's value stands.
fn prevails(low: &Value, high: &Value, field: &Field, layer: Layer) -> bool {
    if layer == Layer::OverAdmin && strictness(field, low) > strictness(field, high) {
        return true;
    }
    let is_cascade = matches!(layer, Layer::Source(_));
    field.traits.iter().any(|it| match *it {
        Trait::Prevails(json) => is_cascade && *low == constant(json),
        Trait::ParentPrevails => layer == Layer::OverParent,
        Trait::LowestWins => layer != Layer::Sibling && rank(low, field.shape) < rank(high, field.shape),
        _ => false,
    })
}

/// How far a value restricts, if it does.
pub fn strictness(field: &Field, value: &Value) -> Option<usize> {
    field.strict_values().position(|json| *value == constant(json))
}

fn rank(value: &Value, shape: &Shape) -> Option<usize> {
    match shape {
        Shape::Lenient(inner) => rank(value, inner),
        Shape::Literal(literals) => literals.iter().position(|literal| value == literal),
        _ => None,
    }
}
