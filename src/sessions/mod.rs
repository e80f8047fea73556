//! Saved sessions, for `js/sessions`. Options and small results cross as JSON.

pub mod copy;
pub mod disk;
pub mod lock;
pub mod messages;
pub mod rules;
pub mod store;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use files::transcripts::Error;
use napi::bindgen_prelude::{ToNapiValue, TypeName};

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

    fn start<R: ToNapiValue + TypeName + Send + 'static>(
        &self,
        work: impl FnOnce(&mut T) -> Result<R, Error> + Send + 'static,
    ) -> Promised<R> {
        let shared = Self(self.0.clone());
        Job::start(move || work(&mut shared.lock()))
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { message: error.to_string(), code: error.code() }
    }
}

fn parse<T: serde::de::DeserializeOwned>(options: &str) -> T {
    serde_json::from_str(options).expect("JavaScript has checked the options")
}

fn json(value: &impl serde::Serialize) -> String {
    Box::<str>::from(types::json::raw(value)).into()
}
