//! Session stores, for `js/sessions/store`.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use files::store::{self, Error, Import, UserConfig};
use files::transcripts::{self, Scope};
use napi_derive::napi;

use super::job::{Job, Promised, Refusal};
use super::launch::LaunchPlan;
use super::sessions::Place;

#[napi(ts_return_type = "Promise<ImportReader>")]
pub fn open_import(
    place: Place,
    id: String,
    include_subagents: bool,
    batch_size: u32,
) -> Promised<ImportReader> {
    Job::start(move || {
        let file = Scope::from(place).find(&id)?.ok_or(transcripts::Error::NothingToFork(id))?;
        let import = Import::new(file, include_subagents, batch_size as usize);
        Ok::<_, Error>(ImportReader { import: Some(Arc::new(Mutex::new(import))) })
    })
}

#[napi]
pub struct ImportReader {
    import: Option<Arc<Mutex<Import>>>,
}

#[napi(object, object_from_js = false)]
pub struct ImportBatch {
    pub subpath: Option<String>,
    /// A JSON array.
    pub entries: String,
}

#[napi]
impl ImportReader {
    #[napi(ts_return_type = "Promise<ImportBatch | null>")]
    pub fn next_batch(&self) -> Promised<Option<ImportBatch>> {
        let import = self.import.clone();
        Job::start(move || {
            let Some(import) = import else { return Ok(None) };
            let batch = import.lock().unwrap_or_else(PoisonError::into_inner).next_batch()?;
            Ok::<_, Error>(batch.map(|store::Batch { subpath, entries }| ImportBatch { subpath, entries }))
        })
    }

    /// Closes the file, without waiting for the garbage collector.
    #[napi]
    pub fn close(&mut self) {
        self.import = None;
    }
}

/// The paths are absolute, and the transcripts are JSONL.
#[napi(object, object_to_js = false)]
pub struct ResumeRequest {
    pub temp_dir: String,
    pub config_dir: String,
    pub state_file: String,
    pub project_key: String,
    pub session_id: String,
    pub main: String,
    /// By subpath.
    pub others: Vec<(String, String)>,
}

#[napi(ts_return_type = "Promise<ResumeFolder>")]
pub fn create_resume_folder(request: ResumeRequest) -> Promised<ResumeFolder> {
    let ResumeRequest { temp_dir, config_dir, state_file, project_key, session_id, main, others } = request;
    let config = UserConfig { dir: config_dir.into(), state_file: state_file.into() };
    let session = store::StoredSession { project_key, session_id, main, others };
    Job::start(move || {
        let (folder, refused) = store::ResumeFolder::create(Path::new(&temp_dir), &config, &session)?;
        let config_dir = folder.config_dir().to_string_lossy().into();
        Ok::<_, Error>(ResumeFolder { config_dir, refused, folder: Some(folder) })
    })
}

/// When this is collected, as it is when its thread ends, the folder goes.
#[napi]
pub struct ResumeFolder {
    #[napi(readonly)]
    pub config_dir: String,
    /// Subpaths that were left out.
    #[napi(readonly)]
    pub refused: Vec<String>,
    folder: Option<store::ResumeFolder>,
}

#[napi]
impl ResumeFolder {
    #[napi(ts_return_type = "Promise<void>")]
    pub fn remove(&mut self) -> Promised<()> {
        let folder = self.folder.take();
        Job::start(move || {
            drop(folder);
            Ok::<_, Error>(())
        })
    }
}

/// Amends a checked plan, once the store has been read.
#[napi(catch_unwind)]
pub fn plan_resume(plan: &mut LaunchPlan, folder: &ResumeFolder, continued_id: Option<String>) {
    store::resume_in(&mut plan.launch.command, &folder.config_dir, continued_id.as_deref());
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error {
            Error::Transcript(error) => error.into(),
            error => Self { message: error.to_string(), code: None },
        }
    }
}
