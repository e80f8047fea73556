//! Ends what is left of a tree once its root is gone.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};

use rustix::process::{Signal, WaitOptions, kill_process, test_kill_process, waitpid};
use tokio::sync::{Notify, oneshot};
use tokio::time::sleep;

use super::members::{self, Entry, Tree};
use crate::lock;

/// How long what the CLI left behind has between SIGTERM and SIGKILL: time to remove a lock file.
const GRACE: Duration = Duration::from_millis(500);
/// A process stuck in the kernel does not end even when killed, and must not hang its query.
const LIMIT: Duration = Duration::from_secs(2);
const LONGEST_PAUSE: Duration = Duration::from_millis(32);

/// Searches again after each round of signals, since a member may have forked meanwhile.
pub async fn sweep(mut tree: Tree, killed: &AtomicBool) {
    let mut members = search(&tree, false).await;
    let start = Instant::now();
    let mut pause = Duration::from_millis(1);
    let mut gentle = Some(Signal::TERM);
    loop {
        let is_overdue = killed.load(Ordering::Relaxed) || start.elapsed() >= GRACE;
        // Many programs take a second SIGTERM as an order to skip their clean-up.
        let signal = if is_overdue { Some(Signal::KILL) } else { gentle.take() };
        let mut any_alive = false;
        for &Entry { pid, is_zombie, .. } in &members {
            if !is_zombie {
                any_alive |=
                    signal.map_or_else(|| test_kill_process(pid), |it| kill_process(pid, it)).is_ok();
            } else if pid != tree.root {
                // As PID 1 the host inherits orphans, and Node reaps only the children that it started.
                _ = waitpid(Some(pid), WaitOptions::NOHANG);
            }
        }
        if !any_alive || start.elapsed() >= LIMIT {
            return;
        }
        tree.known.extend(members.iter().map(|member| member.pid));
        sleep(pause).await;
        pause = LONGEST_PAUSE.min(pause * 2);
        members = search(&tree, true).await;
    }
}

struct Request {
    tree: Tree,
    thorough: bool,
    reply: oneshot::Sender<Vec<Entry>>,
}

static REQUESTS: Mutex<Vec<Request>> = Mutex::new(Vec::new());
static REQUESTED: Notify = Notify::const_new();

/// Trees that end together share one pass over the process table.
async fn search(tree: &Tree, thorough: bool) -> Vec<Entry> {
    static SERVER: Once = Once::new();
    SERVER.call_once(|| drop(tokio::spawn(serve_searches())));
    let (reply, members) = oneshot::channel();
    lock(&REQUESTS).push(Request { tree: tree.clone(), thorough, reply });
    REQUESTED.notify_one();
    members.await.unwrap_or_default()
}

async fn serve_searches() {
    loop {
        REQUESTED.notified().await;
        let requests = std::mem::take(&mut *lock(&REQUESTS));
        if requests.is_empty() {
            continue;
        }
        let start = Instant::now();
        let trees = Vec::from_iter(requests.iter().map(|request| &request.tree));
        let mut by_mark = HashMap::<_, Vec<Entry>>::new();
        for member in members::search(&trees, requests.iter().any(|request| request.thorough)) {
            by_mark.entry(member.mark).or_default().push(member);
        }
        for Request { tree, reply, .. } in requests {
            drop(reply.send(by_mark.remove(&Some(tree.mark)).unwrap_or_default()));
        }
        // A long table is searched less often, for more trees each time. Timers count whole milliseconds.
        let rest = LONGEST_PAUSE.min(start.elapsed() * 4);
        if rest >= Duration::from_millis(1) {
            sleep(rest).await;
        }
    }
}
