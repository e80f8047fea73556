//! Where a run's output goes: to JavaScript in batches, or to a Rust [`Query`](crate::Query).

use proto::run::{Event, Failure, Route};
use serde::Serialize;
use tape::Rejected;

/// The driver's own news, beside the state machine's.
#[derive(Debug, Serialize)]
#[serde(tag = "event", rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum DriverEvent {
    Stderr {
        text: String,
    },
    /// The last word of a run: every message has been delivered, or `failure` says why not.
    Drained {
        failure: Option<Failure>,
    },
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Notice {
    Run(Event),
    Driver(DriverEvent),
}

pub trait Sink: Send + Sync + 'static {
    /// For the lines of one read.
    fn writer(&self) -> impl LineWriter;

    fn notify(&self, notice: Notice);

    /// Whether the way to the app is full, for this run's sake or another's.
    fn is_congested(&self) -> bool {
        false
    }

    fn decongested(&self) -> impl Future<Output = ()> + Send {
        async {}
    }
}

pub trait LineWriter {
    /// Sends a line where `choose`, given its `type`, says.
    fn write(&mut self, line: &[u8], choose: impl FnOnce(&[u8]) -> Route) -> Result<(), Rejected>;
}
