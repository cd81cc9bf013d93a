//! One photo into all of its folders.

use super::deliver::{Delivery, Receipt};
use super::recover::BAKE;
use super::{Job, Mode, Outcome, Progress, Report, Target};
use crate::bake::{Pictures, Plan, Summary, with_pictures};
use crate::digest::Digest;
use crate::error::{Result, guarded};
use crate::export::export;
use crate::output::{Folder, Origin};
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::sync::OnceLock;

/// What a folder's record keeps of its bake.
#[derive(Serialize, Deserialize)]
pub(super) struct Note {
    summary: Summary,
    /// See [`album_digest`].
    pub(super) album: Option<Digest>,
}

/// Stands for the folder that a photo came from. It is of the folder's own name alone, so that
/// it is the same in every checkout and gives no path away.
pub(super) fn album_digest(folder: &Path) -> Digest {
    Digest::of(folder.file_name().unwrap_or_default().as_encoded_bytes())
}

pub(super) struct Runner<'a> {
    pub(super) job: &'a Job,
    pub(super) mode: Mode,
    pub(super) progress: &'a (dyn Fn(Progress) + Sync),
}

/// A target that has to be baked.
struct Pending<'a> {
    target: &'a Target,
    plan: Plan<'a>,
    inputs: Digest,
    report: &'a OnceLock<Report>,
}

impl Runner<'_> {
    /// One report for each target. With no target, there is one if the photo cannot be read.
    pub(super) fn run(&self) -> Vec<Report> {
        let Job { photo, targets } = self.job;
        let reports: Vec<_> = targets.iter().map(|_| OnceLock::new()).collect();
        if let Err(error) = guarded(photo.path(), || self.attempt(&reports)) {
            if targets.is_empty() {
                return vec![self.report(Path::new(""), Err(error))];
            }
            for (target, report) in targets.iter().zip(&reports) {
                report.get_or_init(|| self.report(&target.folder, Err(error.clone())));
            }
        }
        reports
            .into_iter()
            .filter_map(OnceLock::into_inner)
            .collect()
    }

    /// Fills in `reports` as it goes. An error is the photo's, and stands for all that are left.
    fn attempt(&self, reports: &[OnceLock<Report>]) -> Result<()> {
        let photo = &self.job.photo;
        let decoder = photo.open()?;
        let content = photo.digest()?;

        let mut pending = Vec::new();
        for (target, report) in self.job.targets.iter().zip(reports) {
            let planned = Plan::new(photo, &decoder, &target.options);
            let outcome = match (planned, target.options.digest(photo.name(), &content)) {
                (Err(error), _) | (_, Err(error)) => Err(error),
                (Ok(plan), Ok(inputs)) => match self.skip(target, &inputs) {
                    Some(skipped) => Ok(skipped),
                    None => {
                        pending.push(Pending {
                            target,
                            plan,
                            inputs,
                            report,
                        });
                        continue;
                    }
                },
            };
            report.get_or_init(|| self.report(&target.folder, outcome));
        }
        if pending.is_empty() {
            return Ok(());
        }
        let plans: Vec<_> = pending.iter().map(|bake| &bake.plan).collect();
        with_pictures(decoder, &plans, |pictures| {
            for bake in &pending {
                let outcome = guarded(photo.path(), || self.deliver(pictures, bake));
                bake.report
                    .get_or_init(|| self.report(&bake.target.folder, outcome));
            }
        })
    }

    fn report(&self, folder: &Path, outcome: Result<Outcome>) -> Report {
        let outcome = outcome.unwrap_or_else(|error| Outcome::Failed { error });
        let report = Report {
            photo: self.job.photo.path().into(),
            folder: folder.into(),
            outcome,
            levels: Vec::new(),
        };
        (self.progress)(Progress::Finished(&report));
        report
    }

    /// The outcome, if the folder holds all that `inputs` make.
    fn skip(&self, target: &Target, inputs: &Digest) -> Option<Outcome> {
        if self.mode != Mode::Update {
            return None;
        }
        let folder = Folder::recorded(&target.folder, BAKE).ok()?;
        let note: Note = folder.note()?;
        Some(Receipt::Skipped(folder.current(inputs)?).outcome(note.summary))
    }

    fn deliver(&self, pictures: &mut Pictures, bake: &Pending) -> Result<Outcome> {
        let (folder, diff_folder) = (&bake.target.folder, bake.target.diff_folder.as_deref());
        let delivery = Delivery::begin(folder, BAKE, self.mode, diff_folder)?;
        let (_, summary) = bake.plan.bake(pictures, |puzzle| {
            let of = puzzle.cut.count();
            export(puzzle, &delivery, &|| {
                (self.progress)(Progress::Piece { of })
            })
        })?;
        let note = Note {
            summary,
            album: self.job.photo.album().map(album_digest),
        };
        let receipt = delivery.finish(Some(Origin::new(bake.inputs.clone(), &note)))?;
        Ok(receipt.outcome(note.summary))
    }
}
