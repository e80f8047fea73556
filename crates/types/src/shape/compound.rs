//! Shapes made of other shapes.

use super::{Shape, Shaped, shapes};

impl<T: Shaped> Shaped for Option<T> {
    const SHAPE: &'static Shape = T::SHAPE;
    const REQUIRED: bool = false;
}

impl<T: Shaped> Shaped for Vec<T> {
    const SHAPE: &'static Shape = &Shape::List { item: T::SHAPE, may_be_empty: true };
}

/// As a part of an object, keeps the keys that no field names.
pub type AnyKeys = Map<Unknown>;

shapes! {
    /// Any JSON value.
    pub Unknown = Shape::Any => "unknown";
    /// An object with any keys, whose values are all `T`.
    pub Map<T> = Shape::Map(T::SHAPE) => "Record<string, {}>", T;
    pub NonEmpty<T> = Shape::List { item: T::SHAPE, may_be_empty: false } => "[{0}, ...{0}[]]", T;
    pub Either<A, B> = Shape::Union(&[A::SHAPE, B::SHAPE]) => "{} | {}", A, B;
    /// An invalid value is dropped, where it would otherwise make the whole file invalid.
    pub Lenient<T> = Shape::Lenient(T::SHAPE) => "{}", T;
    /// An object in which an unknown key is a fault.
    pub Closed<T> = Shape::Closed(T::SHAPE) => "{}", T;
}
