//! Runs bakes into folders, or checks folders against them: many photos at once, in bounded memory.

mod catalogue;
mod guard;
mod placeholders;
mod report;

pub use catalogue::{Catalogue, Variant};
pub use report::{Outcome, Report, Summary};

use crate::bake::{Oven, Plan, with_picture};
use crate::error::Result;
use crate::masks::{StyleOptions, paint_masks};
use crate::options::Options;
use crate::output::{Changes, Check, Digest, Update, is_current, write_files};
use crate::photo::Photo;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Photos are baked side by side, one to a thread, while their pixels together stay under this.
const PIXELS_IN_FLIGHT: u64 = 250_000_000;

/// One photo, decoded once for all of its bakes.
#[derive(Clone, Debug)]
pub struct Job {
    /// The photo.
    pub photo: Photo,
    /// Its bakes.
    pub targets: Vec<Target>,
}

/// One bake of a [`Job`]'s photo.
#[derive(Clone, Debug)]
pub struct Target {
    /// The settings.
    pub options: Options,
    /// The output folder, which no other target may have.
    pub folder: PathBuf,
    /// Where a check puts its pictures of differences.
    pub diff_folder: Option<PathBuf>,
}

/// What [`run`] does with each folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Bakes into it, unless it already holds that bake intact.
    Update,
    /// Bakes into it whatever it holds. Files that come out the same are still not touched.
    Force,
    /// Compares it with the bake, and writes nothing there.
    Check {
        /// How many levels any channel of any pixel may be off.
        tolerance: u8,
    },
}

/// News from [`run`], sent from any thread.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// One more piece is done.
    Piece {
        /// How many pieces its bake has.
        of: usize,
    },
    /// A bake has ended, well or not.
    Finished(&'a Report),
}

type Listener<'a> = &'a (dyn Fn(Progress) + Sync);

/// Bakes a photo into a folder, as the command line does. The outcome is `Baked` or `Skipped`.
pub fn bake_to(photo: &Photo, options: &Options, folder: impl Into<PathBuf>) -> Result<Outcome> {
    let target = Target { options: options.clone(), folder: folder.into(), diff_folder: None };
    match run(&[Job { photo: photo.clone(), targets: vec![target] }], Mode::Update, &|_| {})?.remove(0).outcome {
        Outcome::Failed { error } => Err(error),
        outcome => Ok(outcome),
    }
}

/// Paints a mask set into a folder.
pub fn write_masks(options: &StyleOptions, folder: impl AsRef<Path>) -> Result<Changes> {
    write_files(paint_masks(options)?, folder.as_ref())
}

/// Does every target of every job, and reports on each in order.
///
/// An error means that nothing was started. A bake that fails is a [`Report`] like any other, and does not stop the rest.
pub fn run(jobs: &[Job], mode: Mode, progress: &(dyn Fn(Progress) + Sync)) -> Result<Vec<Report>> {
    guard::check_targets(jobs, mode)?;
    if let [job] = jobs {
        return Ok(rayon::scope(|_| run_job(job, mode, true, progress)));
    }
    // One message for a bad mask set, not one for each photo.
    for target in jobs.iter().flat_map(|job| &job.targets).filter(|target| !target.options.masks.paths().is_empty()) {
        target.options.masks.check()?;
    }
    // Each thread takes whole photos, and helps with the others' pieces once none is left.
    let reports: Vec<OnceLock<Vec<Report>>> = jobs.iter().map(|_| OnceLock::new()).collect();
    let (next, lanes) = (AtomicUsize::new(0), lanes(jobs));
    rayon::broadcast(|thread| {
        let claim = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < jobs.len());
        while let Some(index) = (thread.index() < lanes).then(claim).flatten() {
            reports[index].get_or_init(|| run_job(&jobs[index], mode, lanes < thread.num_threads(), progress));
        }
    });
    Ok(reports.into_iter().filter_map(OnceLock::into_inner).flatten().collect())
}

fn lanes(jobs: &[Job]) -> usize {
    use rayon::prelude::*;
    let threads = rayon::current_num_threads();
    // Two always go side by side, so that one's decoding hides behind the other's pieces.
    if threads <= 2 {
        return threads;
    }
    let largest = jobs.par_iter().filter_map(|job| Some(job.photo.open().ok()?.size().area())).max();
    ((PIXELS_IN_FLIGHT / largest.unwrap_or(1)) as usize).clamp(2, threads).min(jobs.len())
}

fn run_job(job: &Job, mode: Mode, spare_threads: bool, progress: Listener) -> Vec<Report> {
    let reports: Vec<OnceLock<Report>> = job.targets.iter().map(|_| OnceLock::new()).collect();
    let finish = |index: usize, outcome: Result<Outcome>| {
        reports[index].get_or_init(|| {
            let outcome = outcome.unwrap_or_else(|error| Outcome::Failed { error });
            let report = Report { photo: job.photo.path().into(), folder: job.targets[index].folder.clone(), outcome };
            progress(Progress::Finished(&report));
            report
        });
    };
    let attempt = || {
        let decoder = job.photo.open()?;
        let content = Digest::of_stream(|out| job.photo.write_content(out))?;
        let mut work = Vec::new();
        for (index, target) in job.targets.iter().enumerate() {
            let planned = Plan::new(&job.photo, &decoder, &target.options)
                .and_then(|plan| Ok((plan, target.options.digest(&job.photo, &content)?)));
            match planned {
                Err(error) => finish(index, Err(error)),
                Ok((plan, inputs)) => match (mode == Mode::Update).then(|| skip(&target.folder, &inputs)).flatten() {
                    Some(skipped) => finish(index, Ok(skipped)),
                    None => work.push((index, plan, inputs)),
                },
            }
        }
        if work.is_empty() {
            return Ok(());
        }
        with_picture(decoder, &work.iter().map(|(_, plan, _)| plan).collect::<Vec<_>>(), spare_threads, |oven| {
            for (index, plan, inputs) in &work {
                finish(*index, deliver(oven, plan, &job.targets[*index], inputs, mode, progress));
            }
        })
    };
    if let Err(error) = attempt() {
        (0..job.targets.len()).for_each(|index| finish(index, Err(error.clone())));
    }
    reports.into_iter().filter_map(OnceLock::into_inner).collect()
}

fn skip(folder: &Path, inputs: &Digest) -> Option<Outcome> {
    let (note, files) = is_current(folder, inputs)?;
    Some(Outcome::Skipped { summary: serde_json::from_value(note).ok()?, files })
}

fn deliver(
    oven: &mut Oven,
    plan: &Plan,
    target: &Target,
    inputs: &Digest,
    mode: Mode,
    progress: Listener,
) -> Result<Outcome> {
    let on_piece = |of: usize| progress(Progress::Piece { of });
    if let Mode::Check { tolerance } = mode {
        let check = Check::begin(&target.folder, tolerance, target.diff_folder.as_deref())?;
        let summary = Summary::of(&oven.bake(plan, &check, &on_piece)?);
        return Ok(Outcome::Checked { summary, differences: check.finish()? });
    }
    let update = Update::begin(&target.folder)?;
    let summary = Summary::of(&oven.bake(plan, &update, &on_piece)?);
    let files = update.commit(serde_json::to_value(&summary).ok().map(|note| (inputs.clone(), note)))?;
    Ok(Outcome::Baked { summary, files })
}
