//! Chooses the variant of a union. A variant's name says which values it takes, in the words of an error.

use super::{Value, near_miss};

/// `tag` is the `type` property of an object.
pub fn choose(variants: &[&'static str], value: &Value, tag: &Value) -> Option<&'static str> {
    let starting = |prefix: &str| variants.iter().copied().find(|variant| variant.starts_with(prefix));
    match (value, tag) {
        (Value::String(text), _) => {
            let literal = variants.iter().copied().find(|variant| is_literal(variant) && text == *variant);
            literal.or_else(|| starting("a string"))
        }
        (Value::Boolean(_), _) => starting("a boolean"),
        (Value::Number(_), _) => starting("a number"),
        (Value::Array(_), _) => starting("an array"),
        (Value::Object(_), Value::String(tag)) => {
            let tags = Vec::from_iter(variants.iter().filter_map(|variant| tag_of(variant)));
            match near_miss(&tag.lossy(), &tags) {
                Some(known) => {
                    variants.iter().copied().find(|variant| tag == known && tag_of(variant) == Some(known))
                }
                None => starting("an object"),
            }
        }
        (Value::Object(_), _) => starting("{ type?:").or_else(|| starting("an object")),
        _ => None,
    }
}

/// All that the union takes, such as `an array of strings or 'all'`.
pub fn describe(variants: &[&'static str]) -> String {
    let quoted =
        |variant: &&str| if is_literal(variant) { format!("'{variant}'") } else { variant.to_string() };
    let mut choices =
        Vec::from_iter(variants.iter().filter(|variant| !variant.ends_with("another type")).map(quoted));
    let last = choices.pop().unwrap_or_default();
    if choices.is_empty() { last } else { format!("{} or {last}", choices.join(", ")) }
}

pub fn is_literal(variant: &str) -> bool {
    !variant.contains(' ')
}

fn tag_of(variant: &'static str) -> Option<&'static str> {
    variant.strip_prefix("{ type")?.split('\'').nth(1)
}
