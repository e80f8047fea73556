//! JSON that carries users' text without changing it.

mod text;
mod tree;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::value::RawValue;

pub use text::Text;
pub use tree::{Json, MAX_DEPTH, Object};

/// A struct whose fields JSON has among those of the struct that holds it.
pub type Flat<T> = T;

/// An object whose values pass through untouched, in order.
pub type RawObject = IndexMap<String, Box<RawValue>>;

/// The JSON of a value whose serialisation can't fail: one with no map keys other than strings.
pub fn raw(value: &(impl Serialize + ?Sized)) -> Box<RawValue> {
    serde_json::value::to_raw_value(value).expect("every key is a string")
}
