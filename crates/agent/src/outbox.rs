//! Gathers what all the queries of one JavaScript thread have for it, and hands that over in one call.

use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use proto::run::Route;
use serde::Serialize;
use tape::{Batch, Rejected, TapeWriter};
use tokio::sync::Notify;
use types::json::raw;

/// A batch this large goes at once. A smaller one waits for the other queries that are ready, but for no timer.
const FULL_BATCH_BYTES: usize = 32 * 1024;
/// Reading pauses when a busy JavaScript thread has this much waiting for it.
const MAX_TRANSIT_BYTES: usize = 32 << 20;

#[derive(Clone)]
pub struct Outbox(Arc<Shared>);

struct Shared {
    open_batch: Mutex<OpenBatch>,
    transit: Arc<Transit>,
    deliver: Box<dyn Fn(Delivery) + Send + Sync>,
}

#[derive(Default)]
struct OpenBatch {
    writer: TapeWriter,
    parcels: Vec<Parcel>,
    bytes: usize,
    flush_is_due: bool,
}

/// A stretch of the batch's values that belong to one query and take one route.
struct Parcel {
    query: u32,
    route: Route,
    values: usize,
    bytes: usize,
}

#[derive(Default)]
struct Transit {
    bytes: AtomicUsize,
    relieved: Notify,
}

/// A batch whose last value is `{ parcels }`: the four numbers of each [`Parcel`], in one list.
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

impl Outbox {
    pub fn new(deliver: impl Fn(Delivery) + Send + Sync + 'static) -> Self {
        Self(Arc::new(Shared {
            open_batch: Mutex::default(),
            transit: Arc::default(),
            deliver: Box::new(deliver),
        }))
    }

    pub(super) fn address(&self, query: u32) -> Address {
        Address { shared: self.0.clone(), query }
    }
}

impl Shared {
    /// Only the driver's thread takes this lock.
    fn lock(&self) -> MutexGuard<'_, OpenBatch> {
        self.open_batch.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn flush(&self, open: &mut OpenBatch) {
        if open.parcels.is_empty() {
            return;
        }
        let mut manifest = br#"{"parcels":["#.to_vec();
        for Parcel { query, route, values, bytes } in open.parcels.drain(..) {
            write!(manifest, "{query},{},{values},{bytes},", route as u8).expect("a Vec can grow");
        }
        manifest.pop();
        manifest.extend(b"]}");
        open.writer.push(&manifest).expect("the manifest is a JSON object");

        let bytes = std::mem::take(&mut open.bytes);
        self.transit.bytes.fetch_add(bytes, Ordering::SeqCst);
        (self.deliver)(Delivery {
            batch: open.writer.finish(),
            _in_transit: InTransit(self.transit.clone(), bytes),
        });
    }
}

/// One query's way into the outbox.
#[derive(Clone)]
pub struct Address {
    shared: Arc<Shared>,
    query: u32,
}

impl Address {
    pub fn open(&self) -> Tape<'_> {
        Tape { address: self, open: self.shared.lock() }
    }

    /// Sends an object that is known to be valid JSON.
    pub fn send(&self, route: Route, json: &[u8]) {
        self.open().write(json, |_| route).expect("the value is a JSON object");
    }

    pub fn send_event(&self, event: &impl Serialize) {
        self.send(Route::Event, raw(event).get().as_bytes());
    }

    pub fn is_congested(&self) -> bool {
        self.shared.transit.bytes.load(Ordering::SeqCst) >= MAX_TRANSIT_BYTES
    }

    pub async fn decongested(&self) {
        let relieved = self.shared.transit.relieved.notified();
        if self.is_congested() {
            relieved.await;
        }
    }
}

/// The open batch, lent to one query.
pub struct Tape<'a> {
    address: &'a Address,
    open: MutexGuard<'a, OpenBatch>,
}

impl Tape<'_> {
    /// Decodes a line. `choose` is given its `type`.
    #[inline]
    pub fn write(&mut self, line: &[u8], choose: impl FnOnce(&[u8]) -> Route) -> Result<Route, Rejected> {
        let (open, query) = (&mut *self.open, self.address.query);
        let route = choose(open.writer.push(line)?);
        if route == Route::Ignore {
            open.writer.pop();
            return Ok(route);
        }
        match open.parcels.last_mut() {
            Some(last) if last.query == query && last.route == Route::Message && route == Route::Message => {
                last.values += 1;
                last.bytes += line.len();
            }
            _ => open.parcels.push(Parcel { query, route, values: 1, bytes: line.len() }),
        }
        open.bytes += line.len();
        Ok(route)
    }
}

impl Drop for Tape<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() || self.open.parcels.is_empty() {
            return;
        }
        if self.open.bytes >= FULL_BATCH_BYTES {
            self.address.shared.flush(&mut self.open);
        } else if !std::mem::replace(&mut self.open.flush_is_due, true) {
            // A new task runs after all those that are ready.
            let shared = self.address.shared.clone();
            tokio::spawn(async move {
                let mut open = shared.lock();
                open.flush_is_due = false;
                shared.flush(&mut open);
            });
        }
    }
}
