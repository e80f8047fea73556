//! Shapes made of other shapes.

use std::marker::PhantomData;

use super::{Shape, Shaped, Unknown};

impl<T: Shaped> Shaped for Option<T> {
    const SHAPE: &'static Shape = T::SHAPE;
    const REQUIRED: bool = false;
}

impl<T: Shaped> Shaped for Vec<T> {
    const SHAPE: &'static Shape = &Shape::List { item: T::SHAPE, may_be_empty: true };
}

/// As a part of an object, keeps the keys that no field names.
pub type AnyKeys = Map<Unknown>;

macro_rules! compounds {
    ($($(#[$meta:meta])* $name:ident<$($param:ident),+> = $shape:expr => $format:literal;)+) => {$(
        $(#[$meta])*
        pub struct $name<$($param),+>($(PhantomData<$param>),+);

        impl<$($param: Shaped),+> Shaped for $name<$($param),+> {
            const SHAPE: &'static Shape = &$shape;
        }

        #[cfg(test)]
        impl<$($param: ts_rs::TS),+> ts_rs::TS for $name<$($param),+> {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;

            fn name(config: &ts_rs::Config) -> String {
                format!($format, $($param::name(config)),+)
            }

            fn inline(config: &ts_rs::Config) -> String {
                Self::name(config)
            }

            fn inline_flattened(config: &ts_rs::Config) -> String {
                Self::name(config)
            }

            fn visit_dependencies(visitor: &mut impl ts_rs::TypeVisitor)
            where
                Self: 'static,
            {
                $($param::visit_generics(visitor); visitor.visit::<$param>();)+
            }
        }
    )+};
}

compounds! {
    /// An object with any keys, whose values are all `T`.
    Map<T> = Shape::Map(T::SHAPE) => "Record<string, {}>";
    NonEmpty<T> = Shape::List { item: T::SHAPE, may_be_empty: false } => "[{0}, ...{0}[]]";
    Either<A, B> = Shape::Union(&[A::SHAPE, B::SHAPE]) => "{} | {}";
    /// An invalid value is dropped, where it would otherwise make the whole file invalid.
    Lenient<T> = Shape::Lenient(T::SHAPE) => "{}";
    /// An object in which an unknown key is a fault.
    Closed<T> = Shape::Closed(T::SHAPE) => "{}";
}
