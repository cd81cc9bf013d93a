//! Runs bakes into folders, or checks folders against them: many photos at once, in bounded memory.

mod catalogue;
mod deliver;
mod guard;
mod job;
mod lanes;
mod leftovers;
mod pack;
mod placeholders;
mod recover;
mod report;
mod search;

pub use catalogue::{Catalogue, Variant};
pub use pack::{NamedCut, Pack, PackReport};
pub use report::{LeftOut, Outcome, Report};

use crate::bake::Options;
use crate::error::Result;
use crate::masks::{StyleOptions, paint_into};
use crate::output::{Changes, Update, Writer};
use crate::photo::Photo;
use job::Runner;
use lanes::{in_lanes, on_own_threads};
use std::path::{Path, PathBuf};

/// One photo, decoded once for all of its bakes.
#[derive(Clone, Debug)]
pub struct Job {
    /// The photo.
    pub photo: Photo,
    /// Its bakes. With none, the job only reports a photo or folder that cannot be read.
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
#[non_exhaustive]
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

/// How far [`run`] has come, sent from any thread.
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

/// Bakes a photo into a folder, as the command line does. The outcome is `Baked` or `Skipped`.
pub fn bake_to(photo: &Photo, options: &Options, folder: impl Into<PathBuf>) -> Result<Outcome> {
    let target = Target {
        options: options.clone(),
        folder: folder.into(),
        diff_folder: None,
    };
    let jobs = [Job {
        photo: photo.clone(),
        targets: vec![target],
    }];
    match run(&jobs, Mode::Update, &|_| {})?.remove(0).outcome {
        Outcome::Failed { error } => Err(error),
        outcome => Ok(outcome),
    }
}

/// Paints a mask set into a folder.
pub fn write_masks(options: &StyleOptions, folder: impl AsRef<Path>) -> Result<Changes> {
    let folder = folder.as_ref();
    on_own_threads(|| {
        let update = Update::begin(folder, Writer::Masks, recover::BAKE)?;
        paint_into(options, &update)?;
        update.commit(None)
    })
}

/// Does every target of every job, and reports on each in order.
///
/// An error means that nothing was started. A bake that fails is a [`Report`] like any other, and does not stop the rest.
pub fn run(jobs: &[Job], mode: Mode, progress: &(dyn Fn(Progress) + Sync)) -> Result<Vec<Report>> {
    let targets = || jobs.iter().flat_map(|job| &job.targets);
    targets().try_for_each(|target| target.options.check())?;
    guard::check_targets(jobs, None, Vec::new(), mode)?;
    // One message for a bad mask set, not one for each photo.
    for target in
        targets().filter(|target| jobs.len() > 1 && !target.options.masks.paths().is_empty())
    {
        target.options.masks.check()?;
    }
    let run_job = |_, job: &Job| {
        Runner {
            job,
            mode,
            progress,
        }
        .run()
    };
    on_own_threads(|| Ok(in_lanes(jobs, run_job).into_iter().flatten().collect()))
}
