//! Lists of limited length, which TypeScript writes as unions of tuples.

use std::marker::PhantomData;

use ts_rs::{Config, TS, TypeVisitor};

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
