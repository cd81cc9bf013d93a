//! One photo into its section of a pack.

use super::Pack;
use super::dies::SharedDies;
use super::info;
use super::source::{Places, Source};
use super::stock::{OldPuzzle, RecordedPuzzle, Stock};
use crate::bake::{Options, PackPicture, Recipe};
use crate::batch::deliver::{Delivery, Receipt};
use crate::batch::{LeftOut, Mode};
use crate::digest::Digest;
use crate::error::{Error, Result, guarded};
use crate::export::pack::{
    DieEntry, Fittings, Info, PackedLevel, PackedPuzzle, is_shared_die, write_puzzle,
};
use crate::geometry::Size;
use crate::output::{Condition, Origin, StoredSection};
use crate::photo::Photo;

/// What all puzzles of one run share.
pub(super) struct Packer<'a> {
    pub(super) pack: &'a Pack,
    pub(super) delivery: &'a Delivery<'a>,
    pub(super) stock: &'a Stock,
    pub(super) places: &'a Places,
    pub(super) fittings: &'a Fittings,
    /// At least one.
    pub(super) recipes: &'a [Recipe],
    pub(super) dies: SharedDies,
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
        let (info, options) = self.info_and_options(photo)?;
        let mut inputs =
            Digest::of(format!("{:?} {info:?} {:?}", source.content, self.pack.dies).as_bytes());
        for recipe in self.recipes {
            inputs = recipe
                .options
                .digest(format!("{name}:{}", recipe.cut_name).as_ref(), &inputs)?;
        }
        let source = Some(source);

        if let Some(old) = self
            .stock
            .puzzles
            .get(name)
            .filter(|old| self.is_up_to_date(old, &inputs))
        {
            // The photo may have moved.
            let note = RecordedPuzzle {
                source,
                ..old.note.clone()
            };
            let mut stored = old.stored.clone();
            stored.section.origin = Origin::new(inputs, &note);
            return Ok((NewPuzzle { note, replaced }, self.delivery.keep(&stored)));
        }
        self.delivery.section(name, |out| {
            guarded(photo.path(), || {
                let picture = PackPicture::new(decoder, &options)?;
                let (levels, left_out) = self.levels(photo, name, &picture)?;
                let used = levels.iter().map(|level| level.die.entry().clone());
                let mut dies: Vec<_> = used.filter(|die| is_shared_die(&die.file)).collect();
                dies.extend(self.spare_dies(&left_out)?);
                let picture = picture.encoder(photo, &options);
                let puzzle = PackedPuzzle {
                    name,
                    info,
                    picture,
                    levels,
                    encoding: options.encoding(),
                };
                let (entry, levels) = write_puzzle(puzzle, &options.exports, out)?;
                let fittings = Some(self.fittings.clone());
                let note = RecordedPuzzle {
                    entry,
                    levels,
                    left_out,
                    dies,
                    source,
                    fittings,
                };
                let origin = Origin::new(inputs, &note);
                Ok((NewPuzzle { note, replaced }, origin))
            })
        })
    }

    /// The options are those that frame its picture.
    fn info_and_options(&self, photo: &Photo) -> Result<(Option<Info>, Options)> {
        // A drawing crops the picture only if no other cut needs the rest.
        let mut options = match self.pack.cuts.len() {
            0 | 1 => self.recipes[0].options.clone(),
            _ => self.pack.options.with_cut_of(&Options::default()),
        };
        let Some(file) = self.pack.info_file(photo) else {
            return Ok((None, options));
        };
        let info = info::read(&file)?;
        options.focus = info::focus(&file, &info)?.unwrap_or(options.focus);
        Ok((Some(info), options))
    }

    /// Those that suit the picture, of which there must be one, and the rest.
    fn levels(
        &self,
        photo: &Photo,
        name: &str,
        picture: &PackPicture,
    ) -> Result<(Vec<PackedLevel>, Vec<LeftOut>)> {
        let placings: Vec<_> = self
            .recipes
            .iter()
            .map(|recipe| (recipe, recipe.fit(picture)))
            .collect();
        for (recipe, placing) in &placings {
            if let Some(size) = placing.as_ref().ok().and_then(|placing| placing.shared) {
                self.dies.prepare(recipe, size);
            }
        }
        let (mut levels, mut unsuited) = (Vec::new(), Vec::new());
        for (recipe, placing) in placings {
            let level = placing.and_then(|placing| {
                let shared = placing.shared.map(|size| self.dies.get(recipe, size));
                recipe.level(photo, name, picture, &placing, shared.transpose()?)
            });
            match level {
                Ok(level) => levels.push(level),
                Err(error) if error.is_unsuited() => unsuited.push((recipe, error)),
                Err(error) => return Err(error),
            }
        }
        if levels.is_empty() {
            return Err(unsuited.swap_remove(0).1);
        }
        let left_out = unsuited.into_iter().map(|(recipe, error)| LeftOut {
            cut: recipe.cut_name.clone(),
            level: recipe.options.level.to_string(),
            reason: error.cause().into(),
        });
        Ok((levels, left_out.collect()))
    }

    /// Those that were asked for, lying and standing. They stay in the pack for as long as any puzzle of this run does.
    fn spare_dies(&self, left_out: &[LeftOut]) -> Result<Vec<DieEntry>> {
        let mut entries = Vec::new();
        for aspect in &self.pack.dies {
            for recipe in self.recipes {
                let level = recipe.options.level.to_string();
                let is_left_out = left_out
                    .iter()
                    .any(|out| out.cut == recipe.cut_name && out.level == level);
                for is_portrait in [false, true] {
                    let size = recipe.die_size(aspect.longer_over_shorter(), is_portrait);
                    match self.dies.get(recipe, size) {
                        Ok(die) => entries.push(die.entry().clone()),
                        Err(error) if !error.is_unsuited() => return Err(error),
                        Err(_) if is_left_out => {}
                        Err(error) => return Err(no_spare_die(recipe, size, &error)),
                    }
                }
            }
        }
        Ok(entries)
    }

    fn is_up_to_date(&self, old: &OldPuzzle, inputs: &Digest) -> bool {
        self.is_current(&old.stored, inputs)
            && old.dies_condition == Condition::Intact
            && !old.note.levels.is_empty()
    }

    pub(super) fn is_current(&self, stored: &StoredSection, inputs: &Digest) -> bool {
        self.mode == Mode::Update
            && stored.condition == Condition::Intact
            && stored.section.origin.inputs == *inputs
    }
}

fn no_spare_die(recipe: &Recipe, size: Size, error: &Error) -> Error {
    let (level, cut) = (recipe.options.level, &recipe.cut_name);
    let cause = format!(
        "at {size} px, in the level {level} of the cut {cut}, {}",
        error.cause()
    );
    Error::usage("`dies`", cause, "Leave out that proportion or that level.")
}
