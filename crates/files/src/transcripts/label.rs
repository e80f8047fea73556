//! The entries that give a session a title or a tag.

use types::json::Text;
use unicode_general_category::{GeneralCategory, get_general_category};
use unicode_normalization::UnicodeNormalization;
use uuid::Uuid;

use super::disk::check_session_id;
use super::prompt::trim;
use super::scan::Value;
use super::{Error, time, write};

#[derive(serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Label {
    Title(Text),
    /// `None` clears the tag.
    Tag(Option<Text>),
}

impl Label {
    /// The entry. A stamped one has a `uuid`, by which a store knows a retried append.
    pub fn line(&self, session_id: &str, is_stamped: bool) -> Result<Vec<u8>, Error> {
        check_session_id(session_id)?;
        let filled = |text: &Text| Some(trim(text)).filter(|text| !text.is_empty());
        let (kind, key, text) = match self {
            Self::Title(title) => ("custom-title", "customTitle", filled(title).ok_or(Error::BlankTitle)?),
            Self::Tag(Some(tag)) => ("tag", "tag", filled(&visible(tag)).ok_or(Error::BlankTag)?),
            Self::Tag(None) => ("tag", "tag", Text::default()),
        };
        let mut line = Vec::new();
        write::line(&mut line, kind, |entry| {
            entry.value(key, Value(text.to_json().as_bytes())).name("sessionId", session_id);
            if is_stamped {
                entry.name("uuid", Uuid::new_v4().to_string()).name("timestamp", time::now());
            }
        });
        Ok(line)
    }
}

/// Tags are compared and filtered on, so two that look the same should be the same.
fn visible(tag: &Text) -> Text {
    use GeneralCategory::{Format, PrivateUse, Unassigned};
    let is_visible = |&char: &char| !matches!(get_general_category(char), Format | PrivateUse | Unassigned);
    let mut bytes = Vec::new();
    for chunk in tag.as_ref().utf8_chunks() {
        bytes.extend(String::from_iter(chunk.valid().chars().filter(is_visible).nfkc()).bytes());
        bytes.extend(chunk.invalid());
    }
    Text::from_wtf8(bytes)
}
