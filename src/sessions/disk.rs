//! The calls on a config folder. Small results cross as JSON.

use files::transcripts::disk::ListOptions;
use files::transcripts::usage::{self, Calendar, UsageOptions};
use files::transcripts::{Error, Scope};
use napi_derive::napi;
use tape::TapeWriter;

use super::messages::MessageParts;
use super::{ForkRequest, IncludeRequest, LabelRequest, PageRequest, Place, json};
use crate::batch::NativeBatch;
use crate::job::{Job, Promised};

#[napi(ts_return_type = "Promise<import('../native/tape.js').NativeBatch>")]
pub fn list_sessions(
    place: Place,
    page: PageRequest,
    include_worktrees: bool,
    include_programmatic: bool,
) -> Promised<NativeBatch> {
    let options = ListOptions { page: page.into(), include_worktrees, include_programmatic };
    Job::start(move || {
        let mut tape = TapeWriter::default();
        for info in Scope::from(place).list(&options)? {
            tape.push(json(&info).as_bytes()).expect("serde_json writes a struct as an object");
        }
        Ok::<_, Error>(NativeBatch(tape.finish()))
    })
}

#[napi(ts_return_type = "Promise<string>")]
pub fn session_info(place: Place, id: String) -> Promised<String> {
    Job::start(move || Scope::from(place).info(&id).map(|info| json(&info)))
}

#[napi(ts_return_type = "Promise<MessageParts>")]
pub fn session_messages(
    place: Place,
    id: String,
    page: PageRequest,
    include: IncludeRequest,
) -> Promised<MessageParts> {
    Job::start(move || Scope::from(place).messages(&id, page.into(), include.into()).map(MessageParts::from))
}

#[napi(ts_return_type = "Promise<string[]>")]
pub fn list_subagents(place: Place, id: String) -> Promised<Vec<String>> {
    Job::start(move || Scope::from(place).subagent_ids(&id))
}

#[napi(ts_return_type = "Promise<MessageParts>")]
pub fn subagent_messages(
    place: Place,
    id: String,
    agent_id: String,
    page: PageRequest,
) -> Promised<MessageParts> {
    Job::start(move || {
        Scope::from(place).subagent_messages(&id, &agent_id, page.into()).map(MessageParts::from)
    })
}

#[napi(ts_return_type = "Promise<void>")]
pub fn label_session(place: Place, id: String, label: LabelRequest) -> Promised<()> {
    Job::start(move || Scope::from(place).label(&label.for_session(&id)?))
}

#[napi(ts_return_type = "Promise<void>")]
pub fn archive_session(place: Place, id: String, archived: bool) -> Promised<()> {
    Job::start(move || Scope::from(place).archive(&id, archived))
}

#[napi(ts_return_type = "Promise<void>")]
pub fn delete_session(place: Place, id: String) -> Promised<()> {
    Job::start(move || Scope::from(place).delete(&id))
}

/// Gives the fork's id.
#[napi(ts_return_type = "Promise<string>")]
pub fn fork_session(place: Place, id: String, fork: ForkRequest) -> Promised<String> {
    Job::start(move || Scope::from(place).fork(&id, fork.into()))
}

#[napi(object, object_to_js = false)]
pub struct UsageRequest {
    pub entrypoint: Option<String>,
    pub exclude_internal: bool,
    pub recent: bool,
    pub now: i64,
    /// The offset of the host's time zone at each of `usageInstants(now)`.
    pub minutes_west: Vec<i16>,
}

#[napi(catch_unwind)]
pub fn usage_instants(now: i64) -> napi::bindgen_prelude::Float64Array {
    Vec::from_iter(usage::instants(now).map(|instant| instant as f64)).into()
}

#[napi(ts_return_type = "Promise<string>")]
pub fn usage_stats(place: Place, request: UsageRequest) -> Promised<String> {
    let UsageRequest { entrypoint, exclude_internal, recent, now, minutes_west } = request;
    let (options, calendar) =
        (UsageOptions { entrypoint, exclude_internal, recent }, Calendar { now, minutes_west });
    Job::start(move || Scope::from(place).usage(&options, &calendar).map(|stats| json(&stats)))
}
