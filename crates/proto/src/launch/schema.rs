//! Rewrites a JSON Schema of a later draft, such as zod 4 writes, into draft 7: the CLI exits on any other.

use types::json::{Json, Object};

const LATER_DRAFTS: [&str; 2] = ["/draft/2019-09/", "/draft/2020-12/"];
/// The keywords that hold a schema, or a list of them.
#[rustfmt::skip]
const NESTING: [&str; 12] = [
    "additionalItems", "additionalProperties", "allOf", "anyOf", "contains", "else", "if", "items", "not", "oneOf",
    "propertyNames", "then",
];
/// The keywords that hold schemas by name.
const NAMING: [&str; 5] = ["$defs", "definitions", "dependencies", "patternProperties", "properties"];

pub fn in_draft_7(schema: &Object) -> Json {
    let mut schema = Json::Object(schema.clone());
    rewrite(&mut schema);
    schema
}

fn rewrite(schema: &mut Json) {
    let is_later = |draft: &Json| LATER_DRAFTS.iter().any(|it| draft.to_string().contains(it));
    if schema.get("$schema").is_some_and(is_later) {
        schema.remove("$schema");
    }
    // Zod copies a schema's `id` from its metadata, and the CLI takes it for a keyword of draft 4.
    schema.remove("id");
    if schema.get("prefixItems").is_some() {
        rename(schema, "items", "additionalItems");
        rename(schema, "prefixItems", "items");
    }
    rename(schema, "dependentRequired", "dependencies");
    rename(schema, "dependentSchemas", "dependencies");
    match schema {
        Json::Array(schemas) => schemas.iter_mut().for_each(rewrite),
        Json::Object(keywords) => {
            for (keyword, value) in keywords {
                match value {
                    Json::Object(named) if NAMING.iter().any(|it| keyword == *it) => {
                        named.values_mut().for_each(rewrite);
                    }
                    _ if NESTING.iter().any(|it| keyword == *it) => rewrite(value),
                    _ => {}
                }
            }
        }
        _ => {}
    }
}

/// If `new` is taken, `old` stays for the CLI to refuse, since to drop either would loosen the schema.
fn rename(schema: &mut Json, old: &str, new: &str) {
    if schema.get(new).is_none()
        && let (Some(value), Json::Object(keywords)) = (schema.remove(old), schema)
    {
        keywords.insert(new.into(), value);
    }
}
