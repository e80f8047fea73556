//! Messages cross in parts, so that neither the tapes nor the pauses of the event loop grow with the session.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use files::transcripts::conversation::Messages;
use napi_derive::napi;
use tape::TapeWriter;

use crate::batch::NativeBatch;
use crate::job::{Job, Promised};

/// In a cell, because napi keeps `self` borrowed until a method's promise settles.
#[napi]
pub struct MessageParts(RefCell<Option<Unread>>);

struct Unread {
    messages: Arc<Messages>,
    parts: std::vec::IntoIter<Range<usize>>,
}

impl From<Messages> for MessageParts {
    fn from(messages: Messages) -> Self {
        Self(Some(Unread { parts: messages.parts().into_iter(), messages: Arc::new(messages) }).into())
    }
}

#[napi]
impl MessageParts {
    /// Starts on the next part, if there is one. Each is the only batch of its writer.
    #[napi(ts_return_type = "Promise<import('../native/tape.js').NativeBatch> | null")]
    pub fn next_part(&self) -> Option<Promised<NativeBatch>> {
        let mut unread = self.0.borrow_mut();
        let (part, messages) =
            unread.as_mut().and_then(|unread| Some((unread.parts.next()?, unread.messages.clone())))?;
        Some(Job::start(move || {
            let mut tape = TapeWriter::lasting();
            messages.write(part, |json| tape.push(json).is_ok()).map(|()| NativeBatch(tape.finish()))
        }))
    }

    /// Closes the file, without waiting for the garbage collector.
    #[napi]
    pub fn close(&self) {
        self.0.take();
    }
}
