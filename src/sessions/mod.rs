//! Saved sessions, for `js/sessions`.

pub mod copy;
pub mod disk;
pub mod lock;
pub mod messages;
pub mod rules;
pub mod store;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use files::transcripts::conversation::Include;
use files::transcripts::fork::ForkOptions;
use files::transcripts::label::Label;
use files::transcripts::{Error, Page, Scope};
use napi::bindgen_prelude::{ToNapiValue, TypeName, Utf16String};
use napi_derive::napi;
use types::json::Text;

use super::job::{Job, Promised, Refusal};

/// The state of a JavaScript object whose methods work off the event loop. Each call is awaited before the next.
struct Shared<T>(Arc<Mutex<T>>);

impl<T: Send + 'static> Shared<T> {
    fn new(state: T) -> Self {
        Self(Arc::new(Mutex::new(state)))
    }

    fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start<R: ToNapiValue + TypeName + Send + 'static, E: Into<Refusal>>(
        &self,
        work: impl FnOnce(&mut T) -> Result<R, E> + Send + 'static,
    ) -> Promised<R> {
        let shared = Self(self.0.clone());
        Job::start(move || work(&mut shared.lock()))
    }
}

/// Where to look for sessions. The paths are absolute.
#[napi(object, object_to_js = false)]
pub struct Place {
    pub config_dir: String,
    pub dir: Option<String>,
    pub project_dir_name: Option<String>,
}

impl From<Place> for Scope {
    fn from(Place { config_dir, dir, project_dir_name }: Place) -> Self {
        Self { config_dir: config_dir.into(), dir: dir.map(Into::into), project_dir_name }
    }
}

#[napi(object, object_to_js = false)]
pub struct PageRequest {
    pub limit: Option<f64>,
    pub offset: Option<f64>,
}

impl From<PageRequest> for Page {
    fn from(PageRequest { limit, offset }: PageRequest) -> Self {
        Self { limit, offset }
    }
}

#[napi(object, object_to_js = false)]
pub struct IncludeRequest {
    pub system: bool,
    pub compacted: bool,
}

impl From<IncludeRequest> for Include {
    fn from(IncludeRequest { system, compacted }: IncludeRequest) -> Self {
        Self { system, compacted }
    }
}

#[napi(object, object_to_js = false)]
pub struct ForkRequest {
    pub up_to_message_id: Option<String>,
    #[napi(ts_type = "string")]
    pub title: Option<Utf16String>,
}

impl From<ForkRequest> for ForkOptions {
    fn from(ForkRequest { up_to_message_id, title }: ForkRequest) -> Self {
        Self { up_to_message_id, title: title.as_deref().map(Text::from_utf16) }
    }
}

/// A title, or else a tag. Neither clears the tag.
#[napi(object, object_to_js = false)]
pub struct LabelRequest {
    #[napi(ts_type = "string")]
    pub title: Option<Utf16String>,
    #[napi(ts_type = "string")]
    pub tag: Option<Utf16String>,
}

impl LabelRequest {
    fn for_session(&self, id: &str) -> Result<Label, Error> {
        match &self.title {
            Some(title) => Label::title(id, &Text::from_utf16(title)),
            None => Label::tag(id, self.tag.as_deref().map(Text::from_utf16).as_ref()),
        }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { message: error.to_string(), code: error.code() }
    }
}

fn json(value: &impl serde::Serialize) -> String {
    Box::<str>::from(types::json::raw(value)).into()
}
