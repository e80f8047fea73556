//! The calls on a config folder.

use files::transcripts::Scope;
use files::transcripts::usage::{self, Calendar};
use napi_derive::napi;
use tape::TapeWriter;

use super::messages::MessageParts;
use super::store::BatchReader;
use super::{Shared, json, parse};
use crate::batch::NativeBatch;
use crate::job::Promised;

/// Where to look for sessions. The paths are absolute.
#[napi(object, object_to_js = false)]
pub struct Place {
    pub config_dir: String,
    pub dir: Option<String>,
    pub project_dir_name: Option<String>,
}

#[napi]
pub struct DiskSessions(Shared<Scope>);

#[napi]
impl DiskSessions {
    #[napi(constructor)]
    pub fn new(Place { config_dir, dir, project_dir_name }: Place) -> Self {
        Self(Shared::new(Scope { config_dir: config_dir.into(), dir: dir.map(Into::into), project_dir_name }))
    }

    #[napi(ts_return_type = "Promise<import('../native/tape.js').NativeBatch>")]
    pub fn list(&self, options: String) -> Promised<NativeBatch> {
        self.0.start(move |scope| {
            let mut tape = TapeWriter::default();
            for info in scope.list(&parse(&options))? {
                tape.push(json(&info).as_bytes()).expect("serde_json writes a struct as an object");
            }
            Ok(NativeBatch(tape.finish()))
        })
    }

    #[napi(ts_return_type = "Promise<string>")]
    pub fn info(&self, id: String) -> Promised<String> {
        self.0.start(move |scope| Ok(json(&scope.info(&id)?)))
    }

    #[napi(ts_return_type = "Promise<MessageParts>")]
    pub fn messages(&self, id: String, options: String) -> Promised<MessageParts> {
        self.0.start(move |scope| Ok(scope.messages(&id, &parse(&options))?.into()))
    }

    #[napi(ts_return_type = "Promise<string[]>")]
    pub fn subagents(&self, id: String) -> Promised<Vec<String>> {
        self.0.start(move |scope| scope.subagent_ids(&id))
    }

    #[napi(ts_return_type = "Promise<MessageParts>")]
    pub fn subagent_messages(&self, id: String, agent_id: String, page: String) -> Promised<MessageParts> {
        self.0.start(move |scope| Ok(scope.subagent_messages(&id, &agent_id, &parse(&page))?.into()))
    }

    #[napi(ts_return_type = "Promise<void>")]
    pub fn label(&self, id: String, label: String) -> Promised<()> {
        self.0.start(move |scope| scope.label(&id, &parse(&label)))
    }

    #[napi(ts_return_type = "Promise<void>")]
    pub fn archive(&self, id: String, archived: bool) -> Promised<()> {
        self.0.start(move |scope| scope.archive(&id, archived))
    }

    #[napi(ts_return_type = "Promise<void>")]
    pub fn delete(&self, id: String) -> Promised<()> {
        self.0.start(move |scope| scope.delete(&id))
    }

    /// Gives the fork's id.
    #[napi(ts_return_type = "Promise<string>")]
    pub fn fork(&self, id: String, options: String) -> Promised<String> {
        self.0.start(move |scope| scope.fork(&id, &parse(&options)))
    }

    #[napi(ts_return_type = "Promise<BatchReader>")]
    pub fn open_import(&self, id: String, options: String) -> Promised<BatchReader> {
        self.0.start(move |scope| Ok(BatchReader(Shared::new(scope.import(&id, &parse(&options))?))))
    }

    /// `minutes_west` is the offset of the host's time zone at each of `usageInstants(now)`.
    #[napi(ts_return_type = "Promise<string>")]
    pub fn usage(&self, options: String, now: i64, minutes_west: Vec<i16>) -> Promised<String> {
        self.0.start(move |scope| Ok(json(&scope.usage(&parse(&options), &Calendar { now, minutes_west })?)))
    }
}

#[napi(catch_unwind)]
pub fn usage_instants(now: i64) -> napi::bindgen_prelude::Float64Array {
    Vec::from_iter(usage::instants(now).map(|instant| instant as f64)).into()
}
