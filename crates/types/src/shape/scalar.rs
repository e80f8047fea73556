//! Strings and numbers, with the limits that the CLI puts on them.

use super::{Shape, Shaped, shapes};

pub const TRUE: &str = "true";
pub const FALSE: &str = "false";
pub const EMPTY: &str = "[]";

impl Shaped for bool {
    const SHAPE: &'static Shape = &Shape::Bool;
}

impl Shaped for f64 {
    const SHAPE: &'static Shape = &Shape::Number { expected: "a number", accepts: f64::is_finite };
}

impl Shaped for String {
    const SHAPE: &'static Shape = &Shape::Text { expected: "a string", accepts: |_| true };
}

/// Names kinds of `Number` or `Text`: how TypeScript spells each, how a message describes it, and its test.
macro_rules! scalars {
    ($($vis:vis $name:ident as $spelling:literal = $kind:ident($expected:literal, $accepts:expr);)+) => {
        shapes! { $($vis $name = Shape::$kind { expected: $expected, accepts: $accepts } => $spelling;)+ }
    };
}
pub(crate) use scalars;

pub fn is_whole(number: f64) -> bool {
    number.fract() == 0.0
}

/// Whether `text` is not empty, and made of ASCII letters, digits and `others`.
pub fn is_word(text: &str, others: &str) -> bool {
    !text.is_empty() && text.chars().all(|char| char.is_ascii_alphanumeric() || others.contains(char))
}

scalars! {
    pub Whole as "number" = Number("a whole number", is_whole);
    pub Count as "number" = Number("a whole number, 0 or more", |n| is_whole(n) && n >= 0.0);
    pub Natural as "number" = Number("a whole number, 1 or more", |n| is_whole(n) && n >= 1.0);
    pub Positive as "number" = Number("a number above 0", |n| n.is_finite() && n > 0.0);
    pub Filled as "string" = Text("a string that is not empty", |text| !text.is_empty());
    pub Url as "string" = Text("a URL", |text| {
        let (scheme, rest) = text.trim().split_once(':').unwrap_or_default();
        let has_host = || rest.trim_start_matches('/').split('/').next().is_some_and(|host| {
            !host.is_empty() && !host.contains(' ')
        });
        is_word(scheme, "+-.") && (!matches!(scheme, "http" | "https") || has_host())
    });
}
