//! Transcripts on their way from a session store, or into one.

use std::mem::take;
use std::path::Path;

use files::transcripts::conversation;
use files::transcripts::store::{self, Import};
use files::transcripts::{Error, Transcript};
use napi_derive::napi;
use process::PrivateFolder;
use types::command::Argument;

use super::messages::MessageParts;
use super::{Shared, json, parse};
use crate::job::{Job, Promised};
use crate::launch::LaunchPlan;

/// A copy of one transcript of a store, which the core can work on off the event loop.
#[napi]
pub struct StoredTranscript(Shared<Transcript>);

#[napi]
impl StoredTranscript {
    #[napi(constructor)]
    pub fn new(temp_dir: String) -> Self {
        Self(Shared::new(Transcript::for_store(temp_dir.into())))
    }

    /// Takes whole lines.
    #[napi(ts_return_type = "Promise<void>")]
    pub fn append(&self, jsonl: String) -> Promised<()> {
        self.0.start(move |transcript| transcript.append(jsonl.as_bytes()))
    }

    #[napi(ts_return_type = "Promise<boolean>")]
    pub fn has_conversation(&self) -> Promised<bool> {
        self.0.start(|transcript| transcript.has_conversation())
    }

    /// Leaves the transcript empty, as the next two do.
    #[napi(ts_return_type = "Promise<MessageParts>")]
    pub fn take_messages(&self, options: String) -> Promised<MessageParts> {
        self.0
            .start(move |transcript| Ok(conversation::of_session(take(transcript), &parse(&options))?.into()))
    }

    #[napi(ts_return_type = "Promise<MessageParts>")]
    pub fn take_subagent_messages(&self, page: String) -> Promised<MessageParts> {
        self.0.start(move |stored| Ok(conversation::of_subagent(take(stored), b"", &parse(&page))?.into()))
    }

    #[napi(ts_return_type = "Promise<StoredFork>")]
    pub fn take_fork(&self, id: String, options: String) -> Promised<StoredFork> {
        self.0.start(move |transcript| {
            let (session_id, summary, entries) = store::fork(take(transcript), &id, &parse(&options))?;
            Ok(StoredFork { session_id, summary: json(&summary), entries: BatchReader(Shared::new(entries)) })
        })
    }

    /// Writes `STEM.jsonl` in `folder`, for the CLI to resume.
    #[napi(ts_return_type = "Promise<void>")]
    pub fn write_to(&self, folder: String, stem: String) -> Promised<()> {
        self.0.start(move |transcript| store::write_for_resume(transcript, Path::new(&folder), &stem))
    }

    /// Frees the memory or the file, without waiting for the garbage collector.
    #[napi]
    pub fn close(&mut self) {
        self.0 = Shared::new(Transcript::default());
    }
}

#[napi(object, object_from_js = false)]
pub struct StoredFork {
    pub session_id: String,
    /// Its summary's `data`, as JSON.
    pub summary: String,
    pub entries: BatchReader,
}

#[napi]
pub struct BatchReader(pub(super) Shared<Import>);

#[napi]
impl BatchReader {
    #[napi(ts_return_type = "Promise<string | null>")]
    pub fn next_batch(&self) -> Promised<Option<String>> {
        self.0.start(Import::next_batch)
    }

    /// Closes the file, without waiting for the garbage collector.
    #[napi]
    pub fn close(&mut self) {
        self.0 = Shared::new(Import::default());
    }
}

#[napi(catch_unwind)]
pub fn is_plain_subpath(subpath: String) -> bool {
    store::is_plain_subpath(&subpath)
}

#[napi(ts_return_type = "Promise<TempFolder>")]
pub fn create_temp_folder(parent: String) -> Promised<TempFolder> {
    Job::start(move || match PrivateFolder::new_in(Path::new(&parent)) {
        Ok(folder) => {
            Ok(TempFolder { path: folder.path().to_string_lossy().into(), folder: Shared::new(Some(folder)) })
        }
        Err(source) => Err(Error::File { action: "create a folder in", path: parent.into(), source }),
    })
}

/// For the user's eyes only. It also goes when this is collected, as it is when its thread ends.
#[napi]
pub struct TempFolder {
    #[napi(readonly)]
    pub path: String,
    folder: Shared<Option<PrivateFolder>>,
}

#[napi]
impl TempFolder {
    #[napi(ts_return_type = "Promise<void>")]
    pub fn remove(&self) -> Promised<()> {
        self.folder.start(|folder| {
            *folder = None;
            Ok(())
        })
    }
}

/// Amends a checked plan, once it is known which session is meant. `session` is an id or a transcript's path.
#[napi(catch_unwind)]
pub fn plan_resume(plan: &mut LaunchPlan, session: String) {
    let names_a_session = |text: &str| text == "--continue" || text.starts_with("--resume=");
    let args = &mut plan.launch.command.args;
    args.retain(|argument| !matches!(argument, Argument::Text(text) if names_a_session(text)));
    args.push(Argument::Text(format!("--resume={session}")));
}
