//! One photo into all of its folders.

use super::deliver::{Delivery, Receipt};
use super::recover::BAKE;
use super::{Job, Mode, Outcome, Progress, Report, Target};
use crate::bake::{Plan, puzzles};
use crate::digest::Digest;
use crate::error::{Result, guarded};
use crate::export::{Puzzle, Summary, export};
use crate::output::{Folder, Origin};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// What a folder's record keeps of its bake.
#[derive(Serialize, Deserialize)]
pub(super) struct RecordedBake {
    summary: Summary,
    /// See [`folder_digest`].
    #[serde(rename = "album")]
    pub(super) given_folder: Option<Digest>,
}

/// Stands for the folder that a photo came from. It is of the folder's own name alone, so that
/// it is the same in every checkout and gives no path away.
pub(super) fn folder_digest(folder: &Path) -> Digest {
    Digest::of(folder.file_name().unwrap_or_default().as_encoded_bytes())
}

pub(super) struct Runner<'a> {
    pub(super) job: &'a Job,
    pub(super) mode: Mode,
    pub(super) progress: &'a (dyn Fn(Progress) + Sync),
}

impl Runner<'_> {
    /// One report for each target. With no target, there is one if the photo cannot be read.
    pub(super) fn run(&self) -> Vec<Report> {
        let Job { photo, targets } = self.job;
        let mut reports = vec![None; targets.len()];
        if let Err(error) = guarded(photo.path(), || self.attempt(&mut reports)) {
            if targets.is_empty() {
                return vec![self.report(Path::new(""), Err(error))];
            }
            for (target, report) in targets.iter().zip(&mut reports) {
                report.get_or_insert_with(|| self.report(&target.folder, Err(error.clone())));
            }
        }
        reports.into_iter().flatten().collect()
    }

    /// Fills in `reports` as it goes. An error is the photo's, and stands for all that are left.
    fn attempt(&self, reports: &mut [Option<Report>]) -> Result<()> {
        let photo = &self.job.photo;
        let (decoder, content) = (photo.open()?, photo.digest()?);
        let (mut plans, mut waiting) = (Vec::new(), Vec::new());
        for (target, report) in self.job.targets.iter().zip(reports) {
            let plan = Plan::new(photo, &decoder, &target.options);
            match (plan, target.options.digest(photo.name(), &content)) {
                (Err(error), _) | (_, Err(error)) => {
                    *report = Some(self.report(&target.folder, Err(error)))
                }
                (Ok(plan), Ok(inputs)) => match self.skip(target, &inputs) {
                    Some(skipped) => *report = Some(self.report(&target.folder, Ok(skipped))),
                    None => {
                        plans.push(plan);
                        waiting.push((target, inputs, report));
                    }
                },
            }
        }
        if plans.is_empty() {
            return Ok(());
        }
        for (puzzle, (target, inputs, report)) in puzzles(decoder, &plans)?.zip(waiting) {
            let outcome = guarded(photo.path(), || self.deliver(puzzle?, target, inputs));
            *report = Some(self.report(&target.folder, outcome));
        }
        Ok(())
    }

    fn report(&self, folder: &Path, outcome: Result<Outcome>) -> Report {
        let outcome = outcome.unwrap_or_else(|error| Outcome::Failed { error });
        let report = Report {
            photo: self.job.photo.path().into(),
            folder: folder.into(),
            outcome,
            levels: Vec::new(),
            left_out: Vec::new(),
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
        let note: RecordedBake = folder.note()?;
        Some(Receipt::Skipped(folder.current(inputs)?).outcome(note.summary))
    }

    fn deliver(&self, puzzle: Puzzle, target: &Target, inputs: Digest) -> Result<Outcome> {
        let delivery = Delivery::begin(
            &target.folder,
            BAKE,
            self.mode,
            target.diff_folder.as_deref(),
        )?;
        let of = puzzle.cut.count();
        let (_, summary) = export(puzzle, &delivery, &|| {
            (self.progress)(Progress::Piece { of })
        })?;
        let note = RecordedBake {
            summary,
            given_folder: self.job.photo.given_folder().map(folder_digest),
        };
        let receipt = delivery.finish(Some(Origin::new(inputs, &note)))?;
        Ok(receipt.outcome(note.summary))
    }
}
