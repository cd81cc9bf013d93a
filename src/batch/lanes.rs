//! Works on many photos at once, in bounded memory.

use super::Job;
use rayon::prelude::*;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Photos are baked side by side, one to a thread, while their pixels together stay under this.
const PIXELS_IN_FLIGHT: u64 = 250_000_000;

/// The answers of `work`, in order.
pub(super) fn in_lanes<T: Send + Sync>(jobs: &[Job], work: impl Fn(&Job) -> T + Sync) -> Vec<T> {
    if let [job] = jobs {
        return vec![rayon::scope(|_| work(job))];
    }
    // Each lane's thread takes whole photos, and every thread helps with the pieces once it has none.
    let answers: Vec<_> = jobs.iter().map(|_| OnceLock::new()).collect();
    let (next, lanes) = (AtomicUsize::new(0), lanes(jobs));
    rayon::broadcast(|thread| {
        if thread.index() >= lanes {
            return;
        }
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(job) = jobs.get(index) else { return };
            answers[index].get_or_init(|| work(job));
        }
    });
    answers
        .into_iter()
        .filter_map(OnceLock::into_inner)
        .collect()
}

/// How many photos are baked side by side.
fn lanes(jobs: &[Job]) -> usize {
    let threads = rayon::current_num_threads();
    // Two always go side by side, so that one's decoding hides behind the other's pieces.
    if threads <= 2 {
        return threads;
    }
    let largest = jobs
        .par_iter()
        .filter_map(|job| Some(job.photo.open().ok()?.size().area()))
        .max();
    ((PIXELS_IN_FLIGHT / largest.unwrap_or(1)) as usize)
        .clamp(2, threads)
        .min(jobs.len())
}
