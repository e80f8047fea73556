//! Macros for declaring public types.

/// Lists the types of this file that the package exports, and after `mod` the submodules that have lists too.
///
/// A type that is used but listed nowhere is declared without being exported.
macro_rules! exports {
    (mod $($module:ident),+ $(,)?) => {
        $crate::exports![; mod $($module),+];
    };
    ($($name:ty),* $(,)? $(; mod $($module:ident),+ $(,)?)?) => {
        #[cfg(test)]
        pub(crate) fn exports(declarations: &mut $crate::declarations::Declarations) {
            $(declarations.export::<$name>();)*
            $($($module::exports(declarations);)+)?
        }
    };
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

/// Spells an existing Rust type as a piece of TypeScript wherever it is used.
#[cfg(test)]
macro_rules! written_as {
    ($name:ty => $text:expr $(, from $module:literal)?) => {
        impl ts_rs::TS for $name {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;

            fn name(_: &ts_rs::Config) -> String {
                $text.into()
            }

            fn inline(config: &ts_rs::Config) -> String {
                Self::name(config)
            }

            fn inline_flattened(config: &ts_rs::Config) -> String {
                Self::name(config)
            }

            $(fn output_path() -> Option<std::path::PathBuf> {
                Some($module.into())
            })?
        }
    };
}
#[cfg(test)]
pub(crate) use written_as;

/// Declares stand-ins for types that the generated file imports.
#[cfg(test)]
macro_rules! imported {
    ($($name:ident),+ from $module:literal) => {
        $(
            pub struct $name;
            $crate::written_as!($name => stringify!($name), from $module);
        )+
    };
}
#[cfg(test)]
pub(crate) use imported;
