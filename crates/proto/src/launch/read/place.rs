//! Where in the options a value is.

use std::fmt;

use types::json::Text;

/// Each step holds the id of the object or array that it leads out of.
pub enum Place<'a> {
    Root(&'a str),
    Property(&'a Place<'a>, u32, &'a Text),
    Item(&'a Place<'a>, u32, usize),
}

impl Place<'_> {
    /// The ids of all that contains the value, from the inside out.
    pub fn containers(&self) -> impl Iterator<Item = u32> {
        let mut place = self;
        std::iter::from_fn(move || {
            let (Place::Property(parent, id, _) | Place::Item(parent, id, _)) = *place else { return None };
            place = parent;
            Some(id)
        })
    }

    /// The option that the value is part of.
    pub fn option(&self) -> &Self {
        match self {
            Self::Root(_) | Self::Property(Self::Root(_), ..) => self,
            Self::Property(parent, ..) | Self::Item(parent, ..) => parent.option(),
        }
    }
}

/// The expression that gives the value, such as `options.agents["code-reviewer"].tools[0]`.
impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Root(name) => f.write_str(name),
            Self::Property(parent, _, key) => f.write_str(&property(parent, &key.lossy())),
            Self::Item(parent, _, index) => write!(f, "{parent}[{index}]"),
        }
    }
}

/// The expression for a property: with a dot where JavaScript allows one.
pub fn property(parent: impl fmt::Display, key: &str) -> String {
    let is_name = types::shape::is_word(key, "_$") && !key.starts_with(|first: char| first.is_ascii_digit());
    if is_name { format!("{parent}.{key}") } else { format!("{parent}[{:?}]", Text::from(key)) }
}
