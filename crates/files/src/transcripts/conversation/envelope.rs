//! The fields of a `SessionMessage` around its `message`.

use std::ops::Range;

use crate::transcripts::entry::{Entry, Kind};
use crate::transcripts::index::Role;
use crate::transcripts::scan::Value;
use crate::transcripts::transcript::Line;
use crate::transcripts::write::{self, Object};

/// A meta entry from one of these is still something that somebody said.
const SPEAKING_ORIGINS: &[&str] = &["peer", "channel", "observer", "observer-activity", "slack-ping"];
const NOTIFICATION: &str = "task-notification";
const NOTIFICATION_FIELDS: &[&str] = &[
    "subkind",
    "fireReason",
    "sentBySession",
    "producer",
    "mcpTask",
    "turnLimit",
    "noReportNote",
    "failure",
];

pub struct Envelope {
    /// Where the `message` is in the transcript, or a queued command's prompt.
    pub body: Range<u64>,
    pub session_id: Box<[u8]>,
    /// An object with the fields that only some messages have, or nothing.
    pub marks: Box<[u8]>,
    /// Whether the CLI wrote it for the model alone.
    pub is_internal: bool,
}

impl Envelope {
    pub fn of(kind: Kind, role: &Role, entry: &Entry, line: &Line) -> Option<Self> {
        match (kind, role) {
            (_, Role::Queued { .. }) => Self::of_queued(entry, line),
            (Kind::Attachment | Kind::Progress, _) => None,
            _ => Some(Self::of_message(entry, line)),
        }
    }

    fn of_message(entry: &Entry, line: &Line) -> Self {
        let is_summary = entry.is_compact_summary.is_true();
        let is_meta = entry.is_meta.is_true() || is_summary || entry.is_visible_in_transcript_only.is_true();
        let json = write::object(|marks| {
            marks.flag("interruptedByShutdown", entry.interrupted_by_shutdown.is_true());
            if entry.tool_denial_unanswered.is("stream-closed") {
                marks.value("toolDenialUnanswered", entry.tool_denial_unanswered);
            }
            super::tool_result::write_meta(marks, entry);
            marks
                .flag("isCompactSummary", is_summary)
                .flag("is_meta", is_meta)
                .flag("isQueuedCommand", entry.is_queued_command.is_true())
                .flag("resultEndsInWaitingNote", entry.result_ends_in_waiting_note.is_true())
                .value("reportPointer", entry.report_pointer)
                .value("spoken_line_uuids", entry.spoken_on_call.get("lineUuids"))
                .flag("queueTranscriptOnly", entry.queue_transcript_only.is_true())
                .flag("isCompletedLocalCommand", entry.is_completed_local_command.is_true());
            if entry.origin.get("kind").is(NOTIFICATION) {
                write_notification(marks, entry.origin, Value::default());
            } else if entry.origin.is_set() {
                marks.value("origin", entry.origin);
            }
        });
        Self {
            body: line.range_of(entry.message.whole.0),
            session_id: entry.session_id.0.into(),
            marks: if json == b"{}" { Box::default() } else { json.into() },
            is_internal: entry.is_meta.is_set() && !entry.origin.get("kind").is_any(SPEAKING_ORIGINS),
        }
    }

    fn of_queued(entry: &Entry, line: &Line) -> Option<Self> {
        let command = entry.attachment;
        let (prompt, origin, is_meta) =
            (command.get("prompt"), command.get("origin"), command.get("isMeta").is_set());
        if !(prompt.is_string() || prompt.is_array()) || command.get("forwardedIntent").is_set() {
            return None;
        }
        let is_notification = origin.get("kind").or(command.get("commandMode")).is(NOTIFICATION);
        let json = write::object(|marks| {
            marks
                .flag("is_meta", is_meta)
                .flag("isQueuedCommand", true)
                .flag("resultEndsInWaitingNote", command.get("resultEndsInWaitingNote").is_true())
                .value("reportPointer", command.get("reportPointer"));
            if is_notification {
                write_notification(marks, origin, command.get("runId"));
            } else if origin.is_object() {
                marks.value("origin", origin);
            }
        });
        Some(Self {
            body: line.range_of(prompt.0),
            session_id: entry.session_id.0.into(),
            marks: json.into(),
            is_internal: is_meta && !origin.get("kind").is_any(SPEAKING_ORIGINS),
        })
    }
}

fn write_notification(marks: &mut Object, origin: Value, run_id: Value) {
    let mut public = Object::new(marks.key("origin"));
    public.name("kind", NOTIFICATION);
    for key in NOTIFICATION_FIELDS {
        public.value(key, origin.get(key));
    }
    public.value("runId", origin.get("runId").or(run_id));
}
