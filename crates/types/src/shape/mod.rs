//! Lets one declaration serve twice: as a TypeScript type, and as static data to check settings against.
//!
//! The types declared this way have no values. Deriving serde for so many would cost far more to compile and ship.

mod compound;
mod scalar;

use serde_json::Value;

pub use compound::{AnyKeys, Closed, Either, Lenient, Map, NonEmpty};
pub use scalar::*;

pub trait Shaped {
    const SHAPE: &'static Shape;
    /// Whether a field of this type must be present.
    const REQUIRED: bool = true;
}

/// What ts-rs asks of a type parameter. It is there in test builds only.
#[cfg(test)]
pub trait Parameter: ts_rs::TS<OptionInnerType = Self> + Sized {}
#[cfg(test)]
impl<T: ts_rs::TS<OptionInnerType = T>> Parameter for T {}
#[cfg(not(test))]
pub use Shaped as Parameter;

pub enum Shape {
    Any,
    Bool,
    Number {
        expected: &'static str,
        accepts: fn(f64) -> bool,
    },
    Text {
        expected: &'static str,
        accepts: fn(&str) -> bool,
    },
    Literal(&'static [&'static str]),
    List {
        item: &'static Shape,
        may_be_empty: bool,
    },
    Map(&'static Shape),
    /// Its own fields and those of its `parts`. Other keys are dropped, unless a part is a `Map`.
    Object {
        fields: &'static [Field],
        parts: &'static [&'static Shape],
    },
    Union(&'static [&'static Shape]),
    Lenient(&'static Shape),
    Closed(&'static Shape),
    /// A shape, and a further test of the values that have it.
    Refined(&'static Shape, fn(&Value) -> Verdict),
}

/// An error is the reason, for people to read.
pub type Verdict = Result<(), &'static str>;

impl Shape {
    /// Every field of an object. Other shapes have none.
    pub fn fields(&self) -> Vec<&'static Field> {
        match self {
            Self::Object { fields, parts } => {
                fields.iter().chain(parts.iter().flat_map(|part| part.fields())).collect()
            }
            Self::Lenient(inner) | Self::Closed(inner) | Self::Refined(inner, _) => inner.fields(),
            _ => Vec::new(),
        }
    }

    /// The shape of a map's values.
    pub fn entry(&self) -> &'static Shape {
        match self {
            Self::Map(entry) => entry,
            Self::Lenient(inner) => inner.entry(),
            _ => &Self::Any,
        }
    }

    pub fn keeps_unknown_keys(&self) -> bool {
        match self {
            Self::Object { parts, .. } => parts.iter().any(|part| part.keeps_unknown_keys()),
            other => matches!(other, Self::Map(_)),
        }
    }
}

pub struct Field {
    pub name: &'static str,
    pub renamed: Option<&'static str>,
    pub shape: &'static Shape,
    pub required: bool,
    pub traits: &'static [Trait],
}

impl Field {
    /// The field's key in JSON.
    pub fn key(&self) -> String {
        if let Some(key) = self.renamed {
            return key.into();
        }
        let mut words = self.name.trim_start_matches("r#").split('_');
        let first = words.next().unwrap_or_default().to_owned();
        words.fold(first, |key, word| key + &word[..1].to_uppercase() + &word[1..])
    }

    pub fn is(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    pub fn lock(&self) -> Option<&'static str> {
        self.find(|it| if let Trait::Lock(json) = it { Some(json) } else { None })
    }

    pub fn limits(&self) -> Option<&'static [&'static str]> {
        self.find(|it| if let Trait::Limits(keys) = it { Some(keys) } else { None })
    }

    /// The values that restrict, as JSON, mildest first. Most settings have none.
    pub fn strict_values(&self) -> impl Iterator<Item = &'static str> {
        self.traits.iter().filter_map(|it| match *it {
            Trait::Lock(json) | Trait::Strict(json) => Some(json),
            _ => None,
        })
    }

    /// What `pick` finds in the first trait that it knows.
    pub fn find<T>(&self, pick: impl Fn(Trait) -> Option<T>) -> Option<T> {
        self.traits.iter().copied().find_map(pick)
    }
}

/// How the CLI treats a setting, beyond checking its type. Values are written as JSON.
#[derive(Clone, Copy, PartialEq)]
pub enum Trait {
    /// Read from managed settings alone.
    ManagedOnly,
    /// Not read from project or local settings, which a repository can supply.
    NotFromRepo,
    /// A repository may supply this value and no other.
    FromRepoAs(&'static str),
    /// Not read from project settings.
    NotFromProject,
    /// Not read from `managedSettingsOverride`.
    NotFromOverride,
    /// Read from the highest managed source alone, even when they merge.
    TopAdminOnly,
    /// Read from the `managedSettings` option, which drops whatever has neither this trait nor the next.
    FromParent,
    /// The `managedSettings` option may supply this value and no other.
    FromParentAs(&'static str),
    /// Not taken from the `managedSettings` option while an administrator has turned on the setting at this path.
    ClosedToParentBy(&'static [&'static str]),

    /// An invalid value reads as this one, in any source.
    Otherwise(&'static str),
    /// In managed settings, an invalid value reads as this one.
    FailsTo(&'static str),
    /// The strictest value of a switch. Like `FailsTo`, and it also stands in when the whole section is invalid.
    Lock(&'static str),
    /// A value that wins when managed sources merge, as a `Lock` does. Of several, the last is strictest.
    Strict(&'static str),
    /// In managed settings, `"true"` and `"false"` read as booleans, as they do for a `Lock`.
    Quotable,
    /// `null` is the same as leaving the key out. In managed settings, so it is for any key without `FailsTo`.
    NullIsUnset,
    /// Like `NullIsUnset`, in managed settings alone.
    NullIsUnsetIfManaged,
    /// In managed settings, an invalid member costs only itself.
    Salvaged,
    /// In managed settings, an invalid value takes these neighbours with it, since they'd grant too much alone.
    Limits(&'static [&'static str]),
    /// An invalid value is dropped if the neighbour with this key has this text.
    UnusedWhen(&'static str, &'static str),

    /// A higher source's value takes the place of a lower one's, where it would otherwise be merged.
    Replaced,
    /// Like `Replaced`, for each entry of a map.
    EntriesReplaced,
    /// Like `Replaced`, when the higher source is managed.
    ReplacedByManaged,
    /// Like `Replaced`, when both sources are managed.
    ReplacedAmongManaged,
    /// This value wins, whichever source has it.
    Prevails(&'static str),
    /// A repository can't undo this value of the user's.
    PrevailsOverRepo(&'static str),
    /// An administrator can't undo what the `managedSettings` option has set.
    ParentPrevails,
    /// The earliest of the field's literals wins, whichever source has it.
    LowestWins,
}

/// Declares objects. Keys are the fields' names in camel case, unless `as` gives one.
///
/// `=> [..]` lists a field's [`Trait`]s, and `..name: Type` takes in the fields of another type.
macro_rules! objects {
    ($(
        $(#[$meta:meta])*
        $vis:vis struct $name:ident $(<$param:ident>)? {
            $($(#[$doc:meta])* $field:ident $(as $key:literal)?: $type:ty $(=> [$($trait:expr),+])?,)*
            $(..$part:ident: $part_type:ty,)*
        }
    )+) => {$(
        #[cfg(test)]
        $(#[$meta])*
        #[derive(ts_rs::TS)]
        #[ts(optional_fields, rename_all = "camelCase")]
        $vis struct $name $(<$param: Parameter>)? {
            $($(#[$doc])* $(#[ts(rename = $key)])? $field: $type,)*
            $(#[ts(flatten)] $part: $part_type,)*
        }

        #[cfg(not(test))]
        $vis struct $name $(<$param>(std::marker::PhantomData<$param>))?;

        impl $(<$param: Shaped + Parameter>)? Shaped for $name $(<$param>)? {
            const SHAPE: &'static Shape = &Shape::Object {
                fields: &[$(Field {
                    name: stringify!($field),
                    renamed: [$(Some($key),)? None][0],
                    shape: <$type>::SHAPE,
                    required: <$type>::REQUIRED,
                    traits: &[$($($trait),+)?],
                }),*],
                parts: &[$(<$part_type>::SHAPE),*],
            };
        }
    )+};
}
pub(crate) use objects;

/// Declares named unions. A value is checked against the members in order.
macro_rules! unions {
    ($($(#[$meta:meta])* $vis:vis enum $name:ident { $($variant:ident($type:ty),)+ })+) => {$(
        #[cfg(test)]
        $(#[$meta])*
        #[derive(ts_rs::TS)]
        #[ts(untagged)]
        #[allow(private_interfaces, reason = "it has no values")]
        $vis enum $name {
            $($variant(Box<$type>),)+
        }

        #[cfg(not(test))]
        $vis struct $name;

        impl Shaped for $name {
            const SHAPE: &'static Shape = &Shape::Union(&[$(<$type>::SHAPE),+]);
        }
    )+};
}
pub(crate) use unions;

/// Names shapes. After `=>` is how TypeScript spells each, as `written_as!` takes it.
macro_rules! shapes {
    ($(
        $(#[$meta:meta])*
        $vis:vis $name:ident $(<$($param:ident),+>)? = $shape:expr => $format:expr $(, $part:ty)*;
    )+) => {$(
        $(#[$meta])*
        $vis struct $name $(<$($param),+>($(std::marker::PhantomData<$param>),+))?;

        impl $(<$($param: Shaped),+>)? Shaped for $name $(<$($param),+>)? {
            const SHAPE: &'static Shape = &$shape;
        }

        $crate::written_as!($name $(<$($param),+>)? => $format $(, $part)*);
    )+};
}
pub(crate) use shapes;

/// Names types whose values must also pass a test. TypeScript gets the plain type.
macro_rules! refined {
    ($($vis:vis $name:ident: $inner:ty = $verdict:expr;)+) => {
        shapes! { $($vis $name = Shape::Refined(<$inner>::SHAPE, $verdict) => "{}", $inner;)+ }
    };
}
pub(crate) use refined;

/// Names sets of strings. TypeScript gets the literals wherever a name is used.
macro_rules! literals {
    ($($vis:vis $name:ident = $first:literal $(| $other:literal)*;)+) => {
        shapes! {$(
            $vis $name = Shape::Literal(&[$first $(, $other)*])
                => concat!(stringify!($first) $(, " | ", stringify!($other))*);
        )+}
    };
}
pub(crate) use literals;
