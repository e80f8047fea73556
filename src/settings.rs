//! Settings cross as JSON text, in both directions.

use files::settings;
use napi_derive::napi;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::job::{Job, Promised, Refusal};

#[napi(ts_return_type = "Promise<string>")]
pub fn resolve_settings(request: String) -> Promised<String> {
    answer(request, settings::resolve)
}

#[napi(ts_return_type = "Promise<string>")]
pub fn match_denied_models(request: String) -> Promised<String> {
    answer(request, |(models, entries): (Value, Value)| settings::denied_models::matches(&models, &entries))
}

/// Each as its key and what is wrong with it.
#[napi(ts_return_type = "Promise<string>")]
pub fn lesser_slips(settings: String) -> Promised<String> {
    answer(settings, |object| {
        Vec::from_iter(settings::lesser_slips(&object).into_iter().map(|slip| (slip.key, slip.reason)))
    })
}

fn answer<Request: DeserializeOwned + 'static, Answer: Serialize + 'static>(
    request: String,
    work: fn(Request) -> Answer,
) -> Promised<String> {
    Job::start(move || {
        serde_json::from_str(&request)
            .and_then(|request| serde_json::to_string(&work(request)))
            .map_err(|error| Refusal { message: format!("Invalid argument: {error}"), code: None })
    })
}
