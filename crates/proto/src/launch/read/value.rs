//! JavaScript values, one level at a time.

use std::fmt;

use serde::Deserialize;
use types::json::Text;

use crate::launch::Refusal;

pub type Properties = Vec<(Text, Value)>;

/// The app's objects, by id.
pub trait AppObjects {
    /// The object's enumerable properties and getters if `all`, then those of `names` that it has in any way.
    fn properties(&self, id: u32, names: &[&str], all: bool) -> Result<Properties, Refusal>;
    fn items(&self, id: u32) -> Result<Vec<Value>, Refusal>;
}

/// The same object always has the same id.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Value {
    Undefined,
    Null,
    Boolean(bool),
    /// As JavaScript prints it, since JSON has no `NaN` or `Infinity`.
    Number(String),
    String(Text),
    Function(u32),
    Array(u32),
    Object(u32),
    /// An object that is more than its properties, such as a `Map` or a `Promise`, and the name of its kind.
    Exotic(u32, Text),
    /// A `Date` or a `URL`: the name of its kind, and the string that stands for it in JSON.
    Printable(Text, Text),
    Bigint,
    Symbol,
}

impl Value {
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(digits) = self { digits.parse().ok() } else { None }
    }

    pub fn id(&self) -> Option<u32> {
        match *self {
            Self::Function(id) | Self::Array(id) | Self::Object(id) | Self::Exotic(id, _) => Some(id),
            _ => None,
        }
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Undefined | Self::Null)
    }
}

/// For errors. A string is not shown, since it may be a secret.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Undefined => f.write_str("undefined"),
            Self::Null => f.write_str("null"),
            Self::Boolean(boolean) => write!(f, "{boolean}"),
            Self::Number(digits) => f.write_str(digits),
            Self::String(_) => f.write_str("a string"),
            Self::Function(_) => f.write_str("a function"),
            Self::Array(_) => f.write_str("an array"),
            Self::Object(_) => f.write_str("an object"),
            Self::Exotic(_, kind) | Self::Printable(kind, _) => write!(f, "an instance of {kind}"),
            Self::Bigint => f.write_str("a bigint"),
            Self::Symbol => f.write_str("a symbol"),
        }
    }
}
