use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

/// The work is mostly copying from the page cache, which more threads would not speed up by much.
const MAX_THREADS: usize = 4;

/// Maps `items` in order, with one thread for every `per_thread` of them. The calling thread is the first.
/// Each has its own `S`, for buffers.
pub fn map<T: Sync, S: Default, R: Send>(
    items: &[T],
    per_thread: usize,
    work: impl Fn(&mut S, &T) -> R + Sync,
) -> Vec<R> {
    static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

    let next = AtomicUsize::new(0);
    let run = || {
        let mut state = S::default();
        let claimed = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        claimed.map_while(|at| Some((at, work(&mut state, items.get(at)?)))).collect::<Vec<_>>()
    };
    let threads = (items.len() / per_thread).min(*CORES).min(MAX_THREADS);
    let mut results = thread::scope(|scope| {
        // If no thread can be started, this one does it all.
        let helpers =
            Vec::from_iter((1..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, run)));
        let mut results = run();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}
