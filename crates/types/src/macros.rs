//! Macros for declaring public types.

/// Has the package export types that no attribute of `wire` declares.
macro_rules! exports {
    ($($name:ty),+ $(,)?) => {$(
        #[cfg(test)]
        inventory::submit!($crate::declarations::Export::of::<$name>(module_path!()));
    )+};
}
pub(crate) use exports;

/// Declares an enum that is one of a few strings in JSON, and a union of literals in TypeScript.
macro_rules! string_enum {
    ($(#[$meta:meta])* $vis:vis enum $name:ident { $($variant:ident = $text:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        $vis enum $name {
            $(#[serde(rename = $text)] $variant),+
        }

        #[allow(dead_code, reason = "few enums need both")]
        impl $name {
            /// Every value's spelling, in the order of declaration.
            pub const NAMES: &[&str] = &[$($text),+];

            pub const fn as_str(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }
    };
}
pub(crate) use string_enum;

/// Spells a Rust type as a piece of TypeScript wherever it is used: a format string, and the types that fill it.
macro_rules! written_as {
    ($name:ident $(<$($param:ident),+>)? => $format:expr $(, $part:ty)* $(; from $module:literal)?) => {
        #[cfg(test)]
        #[allow(unused_variables, reason = "many types have no parts")]
        impl $(<$($param: ts_rs::TS),+>)? ts_rs::TS for $name $(<$($param),+>)? {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;

            fn name(config: &ts_rs::Config) -> String {
                format!($format $(, <$part as ts_rs::TS>::name(config))*)
            }

            fn inline(config: &ts_rs::Config) -> String {
                format!($format $(, <$part as ts_rs::TS>::inline(config))*)
            }

            fn inline_flattened(config: &ts_rs::Config) -> String {
                Self::name(config)
            }

            fn visit_dependencies(visitor: &mut impl ts_rs::TypeVisitor)
            where
                Self: 'static,
            {
                $(<$part as ts_rs::TS>::visit_generics(visitor); visitor.visit::<$part>();)*
            }

            $(fn output_path() -> Option<std::path::PathBuf> {
                Some($module.into())
            })?
        }
    };
}
pub(crate) use written_as;

/// Declares stand-ins for types that the generated file imports.
macro_rules! imported {
    ($($name:ident),+ from $module:literal) => {$(
        #[cfg(test)]
        pub struct $name;
        $crate::written_as!($name => stringify!($name); from $module);
    )+};
}
pub(crate) use imported;
