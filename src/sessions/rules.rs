//! The rules that the session functions share between the disk and a store. Each is quick, and so synchronous.

use std::path::Path;

use files::transcripts::{self, Error, Label, Summary};
use napi::{Env, Result};
use napi_derive::napi;

use super::{json, parse};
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
pub fn label_entry(env: &Env, id: String, label: String) -> Result<String> {
    let line = parse::<Label>(&label).line(&id, true).map_err(thrown(env))?;
    Ok(String::from_utf8_lossy(&line).into())
}

#[napi(catch_unwind)]
pub fn fold_summary(env: &Env, summary: String, jsonl: String) -> Result<String> {
    let mut summary = Summary::from_json(&summary).map_err(thrown(env))?;
    summary.fold_lines(jsonl.as_bytes());
    Ok(json(&summary))
}

#[napi(catch_unwind)]
pub fn info_of(env: &Env, summary: String, id: String, mtime: f64, dir: Option<String>) -> Result<String> {
    let summary = Summary::from_json(&summary).map_err(thrown(env))?;
    Ok(json(&summary.info(&id, mtime, dir.as_deref())))
}

fn thrown(env: &Env) -> impl FnOnce(Error) -> napi::Error {
    |error| Refusal::from(error).into_error(env)
}
