//! One photo into its section of a pack.

use super::source::{Places, Source};
use super::stock::{RecordedPuzzle, Stock};
use crate::bake::{Options, Plan, puzzles};
use crate::batch::Mode;
use crate::batch::deliver::{Delivery, Receipt};
use crate::digest::Digest;
use crate::error::{Result, guarded};
use crate::export::pack::{Fittings, write_puzzle};
use crate::output::{Condition, Origin, StoredSection};
use crate::photo::Photo;

/// What all puzzles of one run share.
pub(super) struct Packer<'a> {
    pub(super) delivery: &'a Delivery<'a>,
    pub(super) stock: &'a Stock,
    pub(super) places: &'a Places,
    pub(super) fittings: &'a Fittings,
    /// At least one.
    pub(super) levels: &'a [Options],
    pub(super) mode: Mode,
}

/// A puzzle that this run has baked, compared, or found up to date.
pub(super) struct NewPuzzle {
    pub(super) note: RecordedPuzzle,
    /// The puzzles that it takes the place of.
    pub(super) replaced: Vec<String>,
}

impl Packer<'_> {
    pub(super) fn pack(&self, photo: &Photo, name: &str) -> Result<(NewPuzzle, Receipt)> {
        let decoder = photo.open()?;
        let source = Source {
            folder: self.places.folder_of(photo),
            content: photo.digest()?,
        };
        let replaced = self.stock.replaced_by(name, photo, &source)?;
        let mut inputs = source.content.clone();
        for options in self.levels {
            inputs = options.digest(name.as_ref(), &inputs)?;
        }
        let source = Some(source);

        if let Some(old) = self.stock.puzzles.get(name)
            && self.is_current(&old.stored, &inputs)
            && old.note.levels.len() == self.levels.len()
        {
            // The photo may have moved.
            let (note, mut stored) = (
                RecordedPuzzle {
                    source,
                    ..old.note.clone()
                },
                old.stored.clone(),
            );
            stored.section.origin = Origin::new(inputs, &note);
            return Ok((NewPuzzle { note, replaced }, self.delivery.keep(&stored)));
        }
        self.delivery.section(name, |out| {
            let plans = self
                .levels
                .iter()
                .map(|options| Plan::new(photo, &decoder, options));
            let plans = plans.collect::<Result<Vec<_>>>()?;
            let levels = self
                .levels
                .iter()
                .map(|options| options.level)
                .zip(puzzles(decoder, &plans)?);
            let (entry, levels) = guarded(photo.path(), || write_puzzle(name, levels, out))?;
            let fittings = Some(self.fittings.clone());
            let note = RecordedPuzzle {
                entry,
                levels,
                source,
                fittings,
            };
            let origin = Origin::new(inputs, &note);
            Ok((NewPuzzle { note, replaced }, origin))
        })
    }

    pub(super) fn is_current(&self, stored: &StoredSection, inputs: &Digest) -> bool {
        self.mode == Mode::Update
            && stored.condition == Condition::Intact
            && stored.section.origin.inputs == *inputs
    }
}
