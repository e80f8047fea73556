//! What ts-rs is shown in place of a Rust type that TypeScript spells in a way of its own.

use std::marker::PhantomData;

use ts_rs::{Config, TS, TypeVisitor};

use super::{imported, written_as};

/// Any JSON value.
#[derive(Clone, Debug, PartialEq)]
pub struct Unknown;
written_as!(Unknown => "unknown");

pub type Value = Unknown;

/// An object with no fields of its own.
pub struct Empty;
written_as!(Empty => "{}");

/// A JSON object with any keys.
pub type JsonObject = Record<Unknown>;

/// A flag that is either set or absent.
pub struct True;
written_as!(True => "true");

pub struct Uuid;
written_as!(Uuid => "UUID", from "node:crypto");

imported!(BetaMessage, BetaRawMessageStreamEvent from "@anthropic-ai/sdk/resources/beta/messages/messages");
imported!(MessageParam from "@anthropic-ai/sdk/resources");
imported!(NonNullableUsage from "./dist/index.js");
imported!(ElicitResult, JSONRPCMessage from "@modelcontextprotocol/sdk/types.js");

macro_rules! wrapper {
    ($(#[$meta:meta])* $name:ident => $format:literal) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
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

wrapper! {
    /// One of the strings of `T`. TypeScript declares only the known ones.
    Open => "{}"
}

wrapper! {
    /// A list of at least one item.
    NonEmpty => "[{0}, ...{0}[]]"
}

/// A list of limited length, which TypeScript writes as a union of tuples.
pub struct Bounded<T, const MIN: usize, const MAX: usize>(PhantomData<T>);

impl<T: TS, const MIN: usize, const MAX: usize> TS for Bounded<T, MIN, MAX> {
    type WithoutGenerics = Self;
    type OptionInnerType = Self;

    fn name(config: &Config) -> String {
        let tuple = |length| format!("[{}]", vec![T::name(config); length].join(", "));
        (MIN..=MAX).map(tuple).collect::<Vec<_>>().join(" | ")
    }

    fn inline(config: &Config) -> String {
        Self::name(config)
    }

    fn visit_dependencies(visitor: &mut impl TypeVisitor)
    where
        Self: 'static,
    {
        visitor.visit::<T>();
    }
}
