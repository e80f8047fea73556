//! Gathers what all the runs of one JavaScript thread have for it, and hands that over in one call.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use proto::run::Route;
use serde::Serialize;
use tape::{Batch, Rejected, TapeWriter};
use tokio::sync::Notify;
use types::json::raw;

use crate::sink::{LineWriter, Notice, Sink};

/// A batch this large goes at once. A smaller one waits for the other runs that are ready, but for no timer.
const FULL_BATCH_BYTES: usize = 32 * 1024;
/// Reading pauses when a busy JavaScript thread has this much waiting for it.
const MAX_TRANSIT_BYTES: usize = 4 << 20;

#[derive(Clone)]
pub struct Batcher(Arc<Shared>);

struct Shared {
    open_batch: Mutex<OpenBatch>,
    transit: Arc<Transit>,
    deliver: Box<dyn Fn(Delivery) + Send + Sync>,
}

#[derive(Default)]
struct OpenBatch {
    writer: TapeWriter,
    segments: Vec<Segment>,
    bytes: usize,
    flush_is_due: bool,
}

/// A stretch of the batch's values that belong to one run and take one route.
struct Segment {
    run: u32,
    route: Route,
    values: usize,
    bytes: usize,
}

#[derive(Default)]
struct Transit {
    bytes: AtomicUsize,
    relieved: Notify,
}

/// A batch that ends in the four numbers of each [`Segment`], and then how many segments there are.
pub struct Delivery {
    pub batch: Batch,
    _in_transit: InTransit,
}

struct InTransit(Arc<Transit>, usize);

impl Drop for InTransit {
    fn drop(&mut self) {
        if self.0.bytes.fetch_sub(self.1, Ordering::SeqCst) >= MAX_TRANSIT_BYTES {
            self.0.relieved.notify_waiters();
        }
    }
}

impl Batcher {
    pub fn new(deliver: impl Fn(Delivery) + Send + Sync + 'static) -> Self {
        Self(Arc::new(Shared {
            open_batch: Mutex::default(),
            transit: Arc::default(),
            deliver: Box::new(deliver),
        }))
    }

    pub fn sink(&self, run: u32) -> BatchSink {
        BatchSink { shared: self.0.clone(), run }
    }
}

impl Shared {
    /// Only the driver's thread takes this lock.
    fn lock(&self) -> MutexGuard<'_, OpenBatch> {
        self.open_batch.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn flush(&self, open: &mut OpenBatch) {
        if open.segments.is_empty() {
            return;
        }
        let (mut batch, count) = (open.writer.finish(), open.segments.len());
        for Segment { run, route, values, bytes } in open.segments.drain(..) {
            [run as usize, route as usize, values, bytes].into_iter().for_each(|it| batch.push_count(it));
        }
        batch.push_count(count);

        let bytes = std::mem::take(&mut open.bytes);
        self.transit.bytes.fetch_add(bytes, Ordering::SeqCst);
        (self.deliver)(Delivery { batch, _in_transit: InTransit(self.transit.clone(), bytes) });
    }
}

/// One run's way into the batches.
#[derive(Clone)]
pub struct BatchSink {
    shared: Arc<Shared>,
    run: u32,
}

impl BatchSink {
    pub(crate) fn send(&self, event: &impl Serialize) {
        self.writer()
            .write(raw(event).get().as_bytes(), |_| Route::Event)
            .expect("an event is a JSON object");
    }
}

impl Sink for BatchSink {
    fn writer(&self) -> impl LineWriter {
        BatchWriter { sink: self, open: self.shared.lock(), is_in_line: false }
    }

    fn notify(&self, notice: Notice) {
        self.send(&notice);
    }

    fn is_congested(&self) -> bool {
        self.shared.transit.bytes.load(Ordering::SeqCst) >= MAX_TRANSIT_BYTES
    }

    async fn decongested(&self) {
        let relieved = self.shared.transit.relieved.notified();
        if self.is_congested() {
            relieved.await;
        }
    }
}

/// The open batch, lent to one run.
struct BatchWriter<'a> {
    sink: &'a BatchSink,
    open: MutexGuard<'a, OpenBatch>,
    /// Whether the tape ends in a value that no segment accounts for.
    is_in_line: bool,
}

impl LineWriter for BatchWriter<'_> {
    #[inline]
    fn write(&mut self, line: &[u8], choose: impl FnOnce(&[u8]) -> Route) -> Result<(), Rejected> {
        let (open, run) = (&mut *self.open, self.sink.run);
        self.is_in_line = true;
        let route = open.writer.push(line).map(choose);
        self.is_in_line = false;
        let route = route?;
        if route == Route::Ignore {
            open.writer.pop();
            return Ok(());
        }
        match open.segments.last_mut() {
            Some(last) if last.run == run && last.route == Route::Message && route == Route::Message => {
                last.values += 1;
                last.bytes += line.len();
            }
            _ => open.segments.push(Segment { run, route, values: 1, bytes: line.len() }),
        }
        open.bytes += line.len();
        Ok(())
    }
}

impl Drop for BatchWriter<'_> {
    fn drop(&mut self) {
        // After a panic, half a value would shift those of every other run.
        if self.is_in_line {
            self.open.writer.pop();
        }
        if self.open.segments.is_empty() {
            return;
        }
        if self.open.bytes >= FULL_BATCH_BYTES {
            self.sink.shared.flush(&mut self.open);
        } else if !std::mem::replace(&mut self.open.flush_is_due, true) {
            // A new task runs after all those that are ready.
            let shared = self.sink.shared.clone();
            tokio::spawn(async move {
                let mut open = shared.lock();
                open.flush_is_due = false;
                shared.flush(&mut open);
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;

    #[tokio::test]
    async fn a_panic_in_one_run_leaves_the_batch_of_the_others_whole() {
        let tape_with = async |panics: bool| {
            let (sender, mut batches) = tokio::sync::mpsc::unbounded_channel();
            let batcher = Batcher::new(move |delivery| _ = sender.send(delivery));
            let write =
                |run, route: fn(&[u8]) -> Route| batcher.sink(run).writer().write(br#"{"a":1}"#, route);
            write(1, |_| Route::Message).unwrap();
            if panics {
                assert!(catch_unwind(AssertUnwindSafe(|| write(2, |_| panic!("a bug")))).is_err());
            }
            write(3, |_| Route::Message).unwrap();
            batches.recv().await.unwrap().batch.tape
        };
        assert_eq!(tape_with(true).await, tape_with(false).await);
    }
}
