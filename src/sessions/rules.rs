//! The rules that the session functions share between the disk and a store. Each is quick, and so synchronous.

use std::path::Path;

use files::transcripts::{self, Error, Page, SessionInfo, Summary};
use napi::{Env, Result};
use napi_derive::napi;

use super::{LabelRequest, PageRequest, json};
use crate::job::Refusal;

#[napi(catch_unwind)]
pub fn is_session_id(id: String) -> bool {
    transcripts::is_session_id(&id)
}

#[napi(catch_unwind)]
pub fn config_dir(variable: Option<String>, home: String) -> String {
    files::config::config_dir(variable.as_deref(), Path::new(&home)).to_string_lossy().into()
}

#[napi(catch_unwind)]
pub fn takes_project_dir_name(name: String, config_dir_variable: Option<String>) -> bool {
    files::config::takes_project_dir_name(&name, config_dir_variable.as_deref())
}

#[napi(catch_unwind)]
pub fn project_key(dir: String) -> String {
    transcripts::project_key(Path::new(&dir))
}

#[napi(catch_unwind)]
pub fn label_entry(env: &Env, id: String, label: LabelRequest) -> Result<String> {
    let label = label.for_session(&id).map_err(thrown(env))?;
    Ok(String::from_utf8_lossy(&label.stamped_line()).into())
}

#[napi(catch_unwind)]
pub fn fold_summary(env: &Env, summary: String, jsonl: String) -> Result<String> {
    let mut summary = Summary::from_json(&summary).map_err(thrown(env))?;
    summary.fold_lines(jsonl.as_bytes());
    Ok(json(&summary))
}

#[napi(catch_unwind)]
pub fn info_of_summary(
    env: &Env,
    id: String,
    summary: String,
    mtime: f64,
    dir: Option<String>,
) -> Result<String> {
    let summary = Summary::from_json(&summary).map_err(thrown(env))?;
    Ok(json(&SessionInfo::new(&id, &summary, mtime, dir.as_deref())))
}

#[napi(object, object_to_js = false)]
pub struct ListedSession {
    pub session_id: String,
    pub last_modified: f64,
}

/// The positions of the sessions that are on a page, in the order of a listing.
#[napi(catch_unwind)]
pub fn page_of_sessions(sessions: Vec<ListedSession>, page: PageRequest) -> Vec<u32> {
    let rank =
        |position: u32| (sessions[position as usize].last_modified, &*sessions[position as usize].session_id);
    let mut positions = Vec::from_iter(0..sessions.len() as u32);
    positions.sort_by(|&a, &b| SessionInfo::order(rank(a), rank(b)));
    positions[Page::from(page).of_sessions(sessions.len())].into()
}

fn thrown(env: &Env) -> impl FnOnce(Error) -> napi::Error {
    |error| Refusal::from(error).into_error(env)
}
