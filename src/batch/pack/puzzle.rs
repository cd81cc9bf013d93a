//! One photo into its folder of a pack.

use super::recover::PUZZLE;
use crate::bake::{Options, Plan, Summary, with_pictures};
use crate::batch::deliver::{Delivery, Destination};
use crate::batch::job::guarded;
use crate::batch::{Job, Mode, Outcome, Report};
use crate::error::Result;
use crate::export::pack::{Listed, PuzzleWriter};
use crate::output::Folder;
use crate::photo::Photo;
use serde::{Deserialize, Serialize};

/// What a puzzle's record keeps.
#[derive(Serialize, Deserialize)]
struct Note {
    listed: Listed,
    levels: Vec<Summary>,
}

/// There is at least one level. Returns the puzzle's entry of the index too, if its folder holds one.
pub(super) fn pack(job: &Job, levels: &[Options], mode: Mode) -> (Report, Option<Listed>) {
    let (photo, target) = (&job.photo, &job.targets[0]);
    let destination = Destination {
        folder: &target.folder,
        diff_folder: target.diff_folder.as_deref(),
        index: PUZZLE,
        mode,
    };
    let report = |outcome, levels| Report {
        photo: photo.path().into(),
        folder: target.folder.clone(),
        outcome,
        levels,
    };
    match guarded(photo.path(), || deliver(photo, levels, &destination)) {
        Ok((note, delivery)) => (
            report(delivery.of(note.levels[0].clone()), note.levels),
            Some(note.listed),
        ),
        Err(error) => {
            let last = Folder::recorded(&target.folder, PUZZLE)
                .ok()
                .and_then(|folder| folder.note::<Note>());
            (
                report(Outcome::Failed { error }, Vec::new()),
                last.map(|note| note.listed),
            )
        }
    }
}

fn deliver(
    photo: &Photo,
    levels: &[Options],
    destination: &Destination,
) -> Result<(Note, Delivery)> {
    let (name, decoder) = (photo.name_in_album(), photo.open()?);
    let mut inputs = photo.digest()?;
    for options in levels {
        inputs = options.digest(name.as_ref(), &inputs)?;
    }
    if let Some(skipped) = destination.skip(&inputs) {
        return Ok(skipped);
    }
    let plans = levels
        .iter()
        .map(|options| Plan::new(photo, &decoder, options))
        .collect::<Result<Vec<_>>>()?;
    with_pictures(decoder, &plans.iter().collect::<Vec<_>>(), |pictures| {
        destination.deliver(&inputs, |out| {
            let writer = PuzzleWriter::new(&name, &levels[0].exports, out);
            let (mut listed, mut summaries) = (Listed::default(), Vec::new());
            for (plan, options) in plans.iter().zip(levels) {
                let (level, summary) = plan.bake(pictures, |puzzle| {
                    if summaries.is_empty() {
                        listed = writer.pictures(puzzle)?;
                    }
                    // Drawn lines take no notice of the level.
                    let name = match options.cut_lines {
                        Some(_) => puzzle.cut.count().to_string(),
                        None => options.level.to_string(),
                    };
                    writer.level(puzzle, &name)
                })?;
                listed.levels.push(level);
                summaries.push(summary);
            }
            writer.finish(&listed)?;
            Ok(Note {
                listed,
                levels: summaries,
            })
        })
    })?
}
