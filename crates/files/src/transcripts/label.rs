//! The entries that give a session a title or a tag.

use types::json::Text;
use unicode_general_category::{GeneralCategory, get_general_category};
use unicode_normalization::UnicodeNormalization;
use uuid::Uuid;

use super::disk::check_session_id;
use super::prompt::trim;
use super::scan::Value;
use super::{Error, time, write};

pub struct Label {
    pub(super) session_id: String,
    kind: &'static str,
    key: &'static str,
    text: Text,
}

impl Label {
    pub fn title(session_id: &str, title: &Text) -> Result<Self, Error> {
        check_session_id(session_id)?;
        let text = Some(trim(title)).filter(|text| !text.is_empty()).ok_or(Error::BlankTitle)?;
        Ok(Self { session_id: session_id.into(), kind: "custom-title", key: "customTitle", text })
    }

    /// `None` clears the tag.
    pub fn tag(session_id: &str, tag: Option<&Text>) -> Result<Self, Error> {
        check_session_id(session_id)?;
        let text = tag.map(|tag| trim(&visible(tag)));
        if text.as_ref().is_some_and(Text::is_empty) {
            return Err(Error::BlankTag);
        }
        Ok(Self { session_id: session_id.into(), kind: "tag", key: "tag", text: text.unwrap_or_default() })
    }

    /// The entry as it is appended to a file.
    pub(super) fn line(&self) -> Vec<u8> {
        self.write(|_| {})
    }

    /// The entry with a `uuid`, by which a store knows a retried append.
    pub fn stamped_line(&self) -> Vec<u8> {
        self.write(|entry| _ = entry.name("uuid", Uuid::new_v4().to_string()).name("timestamp", time::now()))
    }

    fn write(&self, stamp: impl FnOnce(&mut write::Object)) -> Vec<u8> {
        let (mut line, text) = (Vec::new(), self.text.to_json());
        write::line(&mut line, self.kind, |entry| {
            stamp(entry.value(self.key, Value(text.as_bytes())).name("sessionId", &self.session_id));
        });
        line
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
