//! The words in which the CLI's JSON is declared, and the rules that keep it whole.
//!
//! Reading a value and writing it again gives the same JSON, but for the order of keys. To that end `#[wire]`
//! derives serde, makes the fields public, and adds a place for whatever a newer CLI may send:
//!
//! | Declared as | Gains |
//! |---|---|
//! | A struct, or an enum's variant | `extra`, with the fields that are not declared |
//! | An enum of objects | `Unknown(Value)`, for other kinds and for values that don't fit their kind |
//! | An enum of strings, or a field marked `#[one_of("a", "b")]` | `Unrecognized(String)` |
//!
//! `#[wire(type = "system", subtype = "init")]` gives a struct its tags, which are checked on reading and added on
//! writing. `#[wire(union)]` is an enum of such structs. `#[wire(flattened)]` is a struct that is only ever part of
//! another, and so leaves `extra` to that one. The strings of an enum are in snake case, unless it says otherwise.

#[cfg(not(test))]
pub(crate) mod tagged;

use serde::{Deserialize, Deserializer, Serialize};

pub use crate::json::Flat;
pub(crate) use ::wire::{hook_input, message, wire};

/// Names Rust types that TypeScript spells in a way of its own. For ts-rs to tell them apart, test builds get a
/// type without values in the place of each.
macro_rules! aliases {
    ($($(#[$doc:meta])* $name:ident $(<$param:ident>)? = $rust:ty => $format:literal $(from $module:literal)?;)+) => {$(
        $(#[$doc])*
        #[cfg(not(test))]
        pub type $name $(<$param>)? = $rust;
        #[cfg(test)]
        pub struct $name $(<$param>(std::marker::PhantomData<$param>))?;
        crate::written_as!($name $(<$param>)? => $format $(, $param)? $(; from $module)?);
    )+};
}

aliases! {
    Value = serde_json::Value => "unknown";
    JsonObject = serde_json::Map<String, Value> => "Record<string, unknown>";
    /// An object with any keys, whose values are all `T`.
    Record<T> = indexmap::IndexMap<String, T> => "Record<string, {}>";
    /// An object with no declared fields.
    Empty = JsonObject => "{{}}";
    /// A value that may be `null`. A field that may be absent is an `Option`; one that may be either is both.
    Nullable<T> = Option<T> => "{} | null";
    /// A flag that is either set or absent.
    True = bool => "true";
    Uuid = String => "UUID" from "node:crypto";
    /// Like [`Flat`], but TypeScript joins it by name, as `& T`.
    Extends<T> = T => "{}";

    // The lengths of these lists are not checked here.
    NonEmpty<T> = Vec<T> => "[{0}, ...{0}[]]";
    OneToThree<T> = Vec<T> => "[{0}] | [{0}, {0}] | [{0}, {0}, {0}]";
    OneToFour<T> = Vec<T> => "[{0}] | [{0}, {0}] | [{0}, {0}, {0}] | [{0}, {0}, {0}, {0}]";
    TwoToFour<T> = Vec<T> => "[{0}, {0}] | [{0}, {0}, {0}] | [{0}, {0}, {0}, {0}]";

    // The Messages API and MCP define these.
    BetaMessage = Value => "BetaMessage" from "@anthropic-ai/sdk/resources/beta/messages/messages";
    BetaRawMessageStreamEvent = Value
        => "BetaRawMessageStreamEvent" from "@anthropic-ai/sdk/resources/beta/messages/messages";
    MessageParam = Value => "MessageParam" from "@anthropic-ai/sdk/resources";
    NonNullableUsage = Value => "NonNullableUsage" from "./dist/index.js";
    ElicitResult = Value => "ElicitResult" from "@modelcontextprotocol/sdk/types.js";
    JSONRPCMessage = Value => "JSONRPCMessage" from "@modelcontextprotocol/sdk/types.js";
}

/// The type of an `extra` field that TypeScript declares too.
pub type AnyKeys = JsonObject;

/// An enum that is closed where an app gives it, in a place where the CLI does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Open<T> {
    Known(T),
    Unrecognized(String),
}
crate::written_as!(Open<T> => "{}", T);

/// Reads an optional field that is there. `null` is left for `T` to take or refuse.
pub(crate) fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    field: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}
