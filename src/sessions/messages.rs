//! Messages cross in parts, so that neither the tapes nor the pauses of the event loop grow with the session.

use std::cell::RefCell;

use files::transcripts::conversation::Part;
use napi_derive::napi;
use tape::TapeWriter;

use crate::batch::NativeBatch;
use crate::job::{Job, Promised};

/// In a cell, because napi keeps `self` borrowed until a method's promise settles.
#[napi]
pub struct MessageParts(RefCell<std::vec::IntoIter<Part>>);

impl From<Vec<Part>> for MessageParts {
    fn from(parts: Vec<Part>) -> Self {
        Self(parts.into_iter().into())
    }
}

#[napi]
impl MessageParts {
    /// Starts on the next part, if there is one. Each is the only batch of its writer.
    #[napi(ts_return_type = "Promise<import('../native/tape.js').NativeBatch> | null")]
    pub fn next_part(&self) -> Option<Promised<NativeBatch>> {
        let part = self.0.borrow_mut().next()?;
        Some(Job::start(move || {
            let mut tape = TapeWriter::lasting();
            part.write(|json| tape.push(json).is_ok()).map(|()| NativeBatch(tape.finish()))
        }))
    }

    /// Closes the file, without waiting for the garbage collector.
    #[napi]
    pub fn close(&self) {
        self.0.take();
    }
}
