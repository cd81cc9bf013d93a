//! One cut at one level of a pack: which die a picture takes, and how that is made.
//!
//! Saved games depend on the rungs and sizes here.

use super::Options;
use super::framing::around_focus;
use super::packed::PackPicture;
use super::shaping::cut_picture;
use crate::cut::{Cut, Level};
use crate::error::Result;
use crate::export::pack::{DIES, Die, PackedLevel, own_die_file};
use crate::geometry::{Rect, Size};
use crate::photo::Photo;
use std::sync::Arc;

/// The proportions that dies are made in. They do not depend on the photos, or a new one would move the others' cuts.
const RUNGS: [f64; 8] = [
    1.0,
    9.0 / 8.0,
    5.0 / 4.0,
    4.0 / 3.0,
    3.0 / 2.0,
    5.0 / 3.0,
    16.0 / 9.0,
    2.0,
];
/// From each further rung to the next. No die is stretched by more than half of that.
const STEP: f64 = 9.0 / 8.0;
/// A die is cut at the least multiple of this length that gives cells of so many pixels, whatever size the pictures have.
const LONGER_SIDE: u32 = 2048;
const LEAST_CELL: f64 = 32.0;

pub(crate) struct Recipe {
    pub(crate) cut_name: String,
    pub(crate) options: Options,
    /// Of its shared dies. Two commands may give one name to different cuts, so it ends in a digest.
    folder: String,
}

/// How a picture is cut.
pub(crate) struct Placing {
    rect: Rect,
    /// The size of the shared die that it takes, unless it needs one of its own.
    pub(crate) shared: Option<Size>,
}

impl Recipe {
    pub(crate) fn new(cut_name: &str, options: Options) -> Self {
        let folder = format!(
            "{DIES}/{cut_name}-{}",
            &options.digest_of_cut().as_str()[..8]
        );
        Self {
            cut_name: cut_name.into(),
            options,
            folder,
        }
    }

    /// Refuses a picture that is too small.
    pub(crate) fn fit(&self, picture: &PackPicture) -> Result<Placing> {
        let (options, size) = (&self.options, picture.pixels.size());
        let rect = around_focus(size, options.part_for_drawing(size), picture.focus);
        if options.cut_lines.is_none() {
            let checked = options.pattern().check_cells(rect.size(), rect.size());
            checked.map_err(|error| options.advise_on_size(error, size))?;
        }
        let is_own = options.seed_from_name || options.is_silhouette(&picture.pixels);
        let ratio = f64::from(size.width.max(size.height)) / f64::from(size.width.min(size.height));
        let ratio = options
            .aspect
            .map_or(nearest_rung(ratio), |aspect| aspect.longer_over_shorter());
        Ok(Placing {
            rect,
            shared: (!is_own).then(|| self.die_size(ratio, size.height > size.width)),
        })
    }

    /// Whether a landscape's die serves a portrait too. Shapes and figures stay upright, and columns stay columns.
    fn turns(&self) -> bool {
        let options = &self.options;
        matches!(options.level, Level::Pieces(_))
            && options.shape.is_none()
            && options.figures.is_none()
            && options.cut_lines.is_none()
    }

    /// `ratio` is a picture's longer side over its shorter.
    pub(crate) fn die_size(&self, ratio: f64, is_portrait: bool) -> Size {
        let options = &self.options;
        let with_longer_side = |longer: u32| {
            let shorter = ((f64::from(longer) / ratio).round() as u32).max(1);
            match options.has_drawn_proportions() {
                true => options.part_for_drawing(Size::new(longer, longer)),
                false if is_portrait && !self.turns() => Size::new(shorter, longer),
                false => Size::new(longer, shorter),
            }
        };
        let is_enough = |&size: &Size| {
            options
                .pattern()
                .check_cells(size, size)
                .is_ok_and(|cell| cell >= LEAST_CELL)
        };
        let mut sizes =
            (1..=u32::MAX / LONGER_SIDE).map(|times| with_longer_side(times * LONGER_SIDE));
        sizes
            .find(is_enough)
            .unwrap_or(with_longer_side(LONGER_SIDE))
    }

    /// The name of a shared die's table.
    pub(crate) fn file(&self, size: Size) -> String {
        format!("{}/{}-{size}.json", self.folder, self.options.level)
    }

    pub(crate) fn shared_die(&self, size: Size) -> Result<Die> {
        let cut = self
            .options
            .cut_without_picture(size, self.options.pattern())?;
        let level = self.level_name(&cut);
        Ok(Die::new(
            cut,
            &self.cut_name,
            level,
            self.file(size),
            self.turns(),
        ))
    }

    /// Drawn lines take no notice of the level.
    fn level_name(&self, cut: &Cut) -> String {
        match cut.is_drawn {
            true => cut.count().to_string(),
            false => self.options.level.to_string(),
        }
    }

    /// `shared` is the die that the placing asks for.
    pub(crate) fn level(
        &self,
        photo: &Photo,
        puzzle: &str,
        picture: &PackPicture,
        placing: &Placing,
        shared: Option<Arc<Die>>,
    ) -> Result<PackedLevel> {
        let rect = placing.rect;
        // A shape on a backing needs its picture redrawn.
        let level = match shared.filter(|die| die.cut.backing.is_none()) {
            Some(die) => PackedLevel {
                is_turned: self.turns() && rect.height > rect.width,
                die,
                rect,
                redrawn: None,
            },
            None => self.with_own_die(photo, puzzle, picture, rect)?,
        };
        level
            .die
            .cut
            .check_cell_size(level.cell_size(), level.rect.size())
            .map_err(|error| self.options.advise_on_size(error, picture.pixels.size()))?;
        // A pack's pieces can leave a gap, but never overlap.
        let look = self.options.look;
        if look.overlap < 0.0 {
            look.check_overlap(level.cell_size(), level.rect.size())?;
        }
        Ok(level)
    }

    /// The cut that a bake of this picture has.
    fn with_own_die(
        &self,
        photo: &Photo,
        puzzle: &str,
        picture: &PackPicture,
        part: Rect,
    ) -> Result<PackedLevel> {
        let options = &self.options;
        let made = cut_picture(
            &picture.pixels.clone().crop(part),
            options.pattern_for(photo),
            options,
        )?;
        let backing = made.cut.backing;
        let rect = backing.map_or(part, |backing| Rect {
            x: part.x + backing.x,
            y: part.y + backing.y,
            ..backing
        });
        let level = self.level_name(&made.cut);
        let file = own_die_file(puzzle, &self.cut_name, &level);
        Ok(PackedLevel {
            die: Die::new(made.cut, &self.cut_name, level, file, false).into(),
            rect,
            is_turned: false,
            redrawn: made
                .redrawn
                .filter(|_| backing.is_some() && options.shape.is_some()),
        })
    }
}

fn nearest_rung(ratio: f64) -> f64 {
    let further = std::iter::successors(Some(RUNGS[7] * STEP), |rung| Some(rung * STEP));
    let mut lower = RUNGS[0];
    for upper in RUNGS.into_iter().chain(further) {
        if ratio * ratio < lower * upper {
            break;
        }
        lower = upper;
    }
    lower
}
