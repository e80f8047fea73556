//! Stand-ins for TypeScript types that Rust has no word for.

use std::marker::PhantomData;

use ts_rs::{Config, TS, TypeVisitor};

use super::{imported, written_as};

/// Any JSON value.
pub struct Unknown;
written_as!(Unknown => "unknown");

/// A JSON object with any keys.
pub type JsonObject = Record<Unknown>;

/// A flag that is either set or absent.
pub struct True;
written_as!(True => "true");

pub struct Uuid;
written_as!(Uuid => "UUID", from "node:crypto");

imported!(BetaMessage, BetaRawMessageStreamEvent from "@anthropic-ai/sdk/resources/beta/messages/messages");
imported!(MessageParam from "@anthropic-ai/sdk/resources");
imported!(ElicitResult, JSONRPCMessage from "@modelcontextprotocol/sdk/types.js");

macro_rules! wrapper {
    ($(#[$meta:meta])* $name:ident => $format:literal) => {
        $(#[$meta])*
        pub struct $name<T>(PhantomData<T>);

        impl<T: TS> TS for $name<T> {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;

            fn name(config: &Config) -> String {
                format!($format, T::name(config))
            }

            fn inline(config: &Config) -> String {
                format!($format, T::inline(config))
            }

            fn inline_flattened(config: &Config) -> String {
                Self::name(config)
            }

            fn visit_dependencies(visitor: &mut impl TypeVisitor)
            where
                Self: 'static,
            {
                T::visit_generics(visitor);
                visitor.visit::<T>();
            }
        }
    };
}

wrapper! {
    /// A value that may be `null`. A field that may be absent is an `Option`; one that may be either is both.
    Nullable => "{} | null"
}

wrapper! {
    /// An object with any keys, whose values are all `T`.
    Record => "Record<string, {}>"
}

wrapper! {
    /// In a `#[ts(flatten)]` field, joins `T` by name (`& T`) where a bare `T` would repeat its fields.
    Extends => "{}"
}
