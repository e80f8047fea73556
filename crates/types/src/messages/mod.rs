//! What a query yields.

pub mod any;
pub mod conversation;
pub mod notices;
pub mod result;
pub mod session;
pub mod tasks;

use ts_rs::TS;

use super::markers::Uuid;
use super::{exports, written_as};

exports![mod any, conversation, result, session, tasks, notices];

/// The `type` of every message that is told apart by its `subtype` alone.
struct System;
written_as!(System => "'system'");

#[derive(TS)]
struct MessageIds {
    uuid: Uuid,
    session_id: String,
}
