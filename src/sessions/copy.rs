//! The forks whose files the caller writes.

use files::transcripts::disk::SubagentsOfFork;
use files::transcripts::fork::copy::Copier;
use napi::bindgen_prelude::Buffer;
use napi_derive::napi;

use super::{Shared, json};
use crate::job::{Job, Promised};

#[napi]
pub struct TranscriptCopier(Shared<Copier>);

#[napi]
impl TranscriptCopier {
    #[napi(constructor, catch_unwind)]
    pub fn new(options: String) -> napi::Result<Self> {
        let refuse =
            |error| napi::Error::from_reason(format!("Invalid options for copyTranscriptForFork: {error}"));
        Ok(Self(Shared::new(Copier::new(serde_json::from_str(&options).map_err(refuse)?))))
    }

    /// Gives the next bytes of the copy. No chunk means the end of the source.
    #[napi(ts_return_type = "Promise<Buffer>")]
    pub fn push(&self, chunk: Option<&[u8]>) -> Promised<Buffer> {
        let chunk = chunk.map(Vec::from);
        self.0.start(move |copier| {
            Ok(if let Some(chunk) = chunk { copier.push(&chunk) } else { copier.finish() }.into())
        })
    }

    #[napi]
    pub fn is_done(&self) -> bool {
        self.0.lock().is_done()
    }

    #[napi(catch_unwind)]
    pub fn findings(&self) -> String {
        json(&self.0.lock().findings)
    }
}

#[napi(ts_return_type = "Promise<string>")]
pub fn subagents_of_fork(source: String, fork: String, agents: Vec<String>) -> Promised<String> {
    Job::start(move || SubagentsOfFork::plan(source.as_ref(), fork.as_ref(), agents).map(|plan| json(&plan)))
}
