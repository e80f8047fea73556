//! The forks whose files the caller writes.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use files::transcripts::files::SubagentsOfFork;
use files::transcripts::fork::copy::Copier;
use napi::bindgen_prelude::Buffer;
use napi_derive::napi;

use super::json;
use crate::job::{Job, Promised, Refusal};

/// JavaScript awaits each call before it makes the next.
#[napi]
pub struct TranscriptCopier(Arc<Mutex<Copier>>);

#[napi]
impl TranscriptCopier {
    #[napi(constructor, catch_unwind)]
    pub fn new(options: String) -> napi::Result<Self> {
        let refuse =
            |error| napi::Error::from_reason(format!("Invalid options for copyTranscriptForFork: {error}"));
        Ok(Self(Arc::new(Mutex::new(Copier::new(serde_json::from_str(&options).map_err(refuse)?)))))
    }

    /// Gives the next bytes of the copy. No chunk means the end of the source.
    #[napi(ts_return_type = "Promise<Buffer>")]
    pub fn push(&self, chunk: Option<&[u8]>) -> Promised<Buffer> {
        let (copier, chunk) = (self.0.clone(), chunk.map(Vec::from));
        Job::start(move || {
            let mut copier = lock(&copier);
            Ok::<_, Refusal>(Buffer::from(match chunk {
                Some(chunk) => copier.push(&chunk),
                None => copier.finish(),
            }))
        })
    }

    #[napi]
    pub fn is_done(&self) -> bool {
        lock(&self.0).is_done()
    }

    #[napi(catch_unwind)]
    pub fn findings(&self) -> String {
        json(lock(&self.0).findings())
    }
}

fn lock(copier: &Mutex<Copier>) -> MutexGuard<'_, Copier> {
    copier.lock().unwrap_or_else(PoisonError::into_inner)
}

#[napi(ts_return_type = "Promise<string>")]
pub fn subagents_of_fork(source_file: String, fork_file: String, agent_ids: Vec<String>) -> Promised<String> {
    Job::start(move || {
        SubagentsOfFork::plan(Path::new(&source_file), Path::new(&fork_file), agent_ids)
            .map(|plan| json(&plan))
    })
}
