//! Transcripts on their way from a session store, or into one.

use std::path::Path;

use files::transcripts::conversation::Messages;
use files::transcripts::fork::Fork;
use files::transcripts::store::{self, Import};
use files::transcripts::{Error, Scope, Summary, Transcript};
use napi_derive::napi;
use process::PrivateFolder;
use types::command::Argument;

use super::messages::MessageParts;
use super::{ForkRequest, IncludeRequest, PageRequest, Place, Shared, json};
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
    pub fn take_messages(&self, page: PageRequest, include: IncludeRequest) -> Promised<MessageParts> {
        self.0.start(move |transcript| {
            Messages::of_session(std::mem::take(transcript), page.into(), include.into()).map(Into::into)
        })
    }

    #[napi(ts_return_type = "Promise<MessageParts>")]
    pub fn take_subagent_messages(&self, page: PageRequest) -> Promised<MessageParts> {
        self.0.start(|transcript| {
            Messages::of_subagent(std::mem::take(transcript), b"", page.into()).map(Into::into)
        })
    }

    #[napi(ts_return_type = "Promise<StoredFork>")]
    pub fn take_fork(&self, id: String, request: ForkRequest, temp_dir: String) -> Promised<StoredFork> {
        self.0.start(move |transcript| {
            let (original, mut copy) = (std::mem::take(transcript), Transcript::for_store(temp_dir.into()));
            let fork = Fork::plan(&original, &id, request.into())?;
            fork.write(|lines| copy.append(lines))?;
            Ok::<_, Error>(StoredFork {
                session_id: fork.id().into(),
                summary: json(&Summary::of(&copy)?),
                entries: Import::new(copy, FORK_BATCH_SIZE).into(),
            })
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

/// JavaScript parses, fingerprints and sends this many entries in a few milliseconds.
const FORK_BATCH_SIZE: usize = 50;

#[napi(object, object_from_js = false)]
pub struct StoredFork {
    pub session_id: String,
    /// Its summary's `data`, as JSON.
    pub summary: String,
    pub entries: BatchReader,
}

#[napi(ts_return_type = "Promise<BatchReader>")]
pub fn open_import(
    place: Place,
    id: String,
    include_subagents: bool,
    batch_size: u32,
) -> Promised<BatchReader> {
    Job::start(move || Scope::from(place).import(&id, include_subagents, batch_size as usize).map(Into::into))
}

#[napi]
pub struct BatchReader(Shared<Import>);

impl From<Import> for BatchReader {
    fn from(import: Import) -> Self {
        Self(Shared::new(import))
    }
}

#[napi(object, object_from_js = false)]
pub struct EntryBatch {
    pub subpath: Option<String>,
    /// A JSON array.
    pub entries: String,
}

#[napi]
impl BatchReader {
    #[napi(ts_return_type = "Promise<EntryBatch | null>")]
    pub fn next_batch(&self) -> Promised<Option<EntryBatch>> {
        self.0.start(|import| {
            let batch = import.next_batch()?;
            Ok::<_, Error>(batch.map(|store::Batch { subpath, entries }| EntryBatch { subpath, entries }))
        })
    }

    /// Closes the file, without waiting for the garbage collector.
    #[napi]
    pub fn close(&mut self) {
        *self = Import::new(Transcript::default(), 0).into();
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
            Ok::<_, Error>(())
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
