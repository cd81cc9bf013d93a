//! Works on many photos at once, in bounded memory.

use super::Job;
use crate::bake::Plan;
use crate::error::{Error, Result};
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Barrier, OnceLock};

/// Photos are baked side by side, one to a thread, while their pixels together stay under this.
const PIXELS_IN_FLIGHT: u64 = 250_000_000;

/// Runs `work` on a new pool, as large as the current one. All that waits for a folder's lock runs in here.
///
/// A thread of a shared pool takes up other tasks in the middle of its own. It could then wait for a lock whose holder waits for it.
pub(super) fn on_own_threads<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let threads = rayon::current_num_threads();
    let cannot_start = |cause: &dyn std::fmt::Display| {
        Error::usage(
            format!("{threads} threads"),
            format!("cannot start them: {cause}"),
            "Ask for fewer.",
        )
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|cause| cannot_start(&cause))?;
    // Waiting in `install` itself, a thread of the caller's pool would go on to start every other bake that it has queued.
    std::thread::scope(|scope| {
        let waiter = std::thread::Builder::new().spawn_scoped(scope, || pool.install(work));
        let ended = waiter.map_err(|cause| cannot_start(&cause))?.join();
        ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// The answers of `work`, in order. Call it within [`on_own_threads`].
pub(super) fn in_lanes<T: Send + Sync>(
    jobs: &[Job],
    work: impl Fn(usize, &Job) -> T + Sync,
) -> Vec<T> {
    if let [job] = jobs {
        return vec![work(0, job)];
    }
    // Each lane's thread takes whole photos, and every thread helps with the pieces once it has none.
    let answers: Vec<_> = jobs.iter().map(|_| OnceLock::new()).collect();
    let (next, lanes) = (AtomicUsize::new(0), lanes(jobs));
    let start = Barrier::new(lanes);
    rayon::broadcast(|thread| {
        if thread.index() >= lanes {
            return;
        }
        // Or a lane could begin in the middle of another lane's piece.
        start.wait();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(job) = jobs.get(index) else { return };
            answers[index].get_or_init(|| work(index, job));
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
    let largest = jobs.par_iter().filter_map(pixels).max();
    ((PIXELS_IN_FLIGHT / largest.unwrap_or(1)) as usize)
        .clamp(2, threads)
        .min(jobs.len())
}

/// The most that a job holds at one time. None if it will fail.
fn pixels(job: &Job) -> Option<u64> {
    let decoder = job.photo.open().ok()?;
    let plans =
        (job.targets.iter()).flat_map(|target| Plan::new(&job.photo, &decoder, &target.options));
    plans.map(|plan| plan.pixels(decoder.size())).max()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bake::Options;
    use crate::batch::Target;
    use crate::geometry::Size;
    use crate::photo::Photo;

    fn lanes_for_sixteen_small_photos(options: Options) -> usize {
        let job = Job {
            photo: Photo::from_rgba("a", Size::new(1000, 500), vec![0; 2_000_000]).unwrap(),
            targets: vec![Target {
                options,
                folder: "a".into(),
                diff_folder: None,
            }],
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(16).build();
        pool.unwrap().install(|| lanes(&vec![job; 16]))
    }

    #[test]
    fn enlarged_and_scaled_pictures_count_against_the_bound() {
        let lanes = |enlarge, scale| {
            lanes_for_sixteen_small_photos(Options {
                enlarge,
                scale,
                ..Options::default()
            })
        };
        assert_eq!([lanes(1, 1.0), lanes(10, 1.0), lanes(2, 4.0)], [16, 4, 7]);
    }
}
