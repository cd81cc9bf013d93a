//! Decides, from a photo's size alone, what part of it is cut, at what size and how finely.

use super::Options;
use crate::choice::choice;
use crate::cut::{Level, Pattern, unit};
use crate::error::{Error, Result};
use crate::geometry::MAX_PIXELS;
use crate::geometry::{Rect, Size, check_size};

choice! {
    /// What to do where the grid's cells would not be square.
    #[derive(Default)]
    #[non_exhaustive]
    Fit {
        /// Keep the whole picture, and stretch the shoulders of the longer sides
        #[default]
        Whole = "whole",
        /// Trim the picture until the cells are square
        Crop = "crop",
    }
}

pub(crate) struct Framing {
    /// The photo's size after `max_size`.
    pub(crate) shrunk: Size,
    /// The part of that which is cut.
    pub(crate) crop: Rect,
    /// The size of that part after `scale`.
    pub(crate) size: Size,
    pub(crate) pattern: Pattern,
}

impl Framing {
    pub(crate) fn new(photo: Size, mut pattern: Pattern, options: &Options) -> Result<Self> {
        let (shrunk, crop) = shrink_and_crop(photo, options)?;
        let (photo, mut kept) = (photo.scaled(options.enlarge.into()), crop.size());
        let check_cells = |pattern: Pattern, part: Size| {
            let checked = pattern.check_cells(part, part.scaled(options.scale));
            checked.map_err(|error| options.advise_on_size(error, part))
        };
        if options.fit == Fit::Crop
            && let Some(grid) = pattern.grid(kept)
        {
            // First as it was asked for, so that a remedy is in those terms.
            check_cells(pattern, kept)?;
            let cell = unit(kept, Some(grid), grid.count()) as u32;
            kept = Size::new(cell * grid.columns(), cell * grid.rows());
            pattern.level = Level::Grid(grid);
        }
        let crop = around_focus(shrunk, kept, options.focus);
        let size = crop.size().scaled(options.scale);
        if size.area() > MAX_PIXELS {
            return Err(Error::unsuited(
                photo,
                format!(
                    "`scale = {}` makes it {size} px, over the limit of 500 MP",
                    options.scale
                ),
                "Use a smaller scale.",
            ));
        }
        if options.cut_lines.is_none() {
            check_cells(pattern, crop.size())?;
        }
        Ok(Self {
            shrunk,
            crop,
            size,
            pattern,
        })
    }
}

impl Options {
    /// Adds how to get a larger picture than one of this size, before its scale.
    pub(super) fn advise_on_size(&self, error: Error, size: Size) -> Error {
        let longest = size.width.max(size.height);
        error.with_further_remedy(&match self.max_size {
            _ if self.scale < 1.0 => format!("`scale = {}` shrinks this one.", self.scale),
            Some(most) if longest >= most => format!("`max_size = {most}` limits this one."),
            _ => "For pixel art, use `enlarge`.".into(),
        })
    }
}

/// A photo's size after `enlarge` and `max_size`, and the part of that which `aspect` and a drawing keep.
pub(super) fn shrink_and_crop(photo: Size, options: &Options) -> Result<(Size, Rect)> {
    let photo = photo.scaled(options.enlarge.into());
    check_size(photo).map_err(|error| match options.enlarge {
        1 => error,
        _ => Error::unsuited(photo, error.cause(), "Use a smaller `enlarge`."),
    })?;
    let kept = options.aspect.map_or(photo, |aspect| aspect.part_of(photo));
    let kept = options.part_for_drawing(kept);
    let factor = options.shrinkage(kept);
    let shrunk = photo.scaled(factor);
    Ok((
        shrunk,
        around_focus(shrunk, kept.scaled(factor), options.focus),
    ))
}

/// The part of `whole` that has the focus as near to its middle as can be.
pub(super) fn around_focus(whole: Size, part: Size, [x, y]: [f64; 2]) -> Rect {
    let start = |whole: u32, part: u32, focus: f64| {
        let centred = f64::from(whole) * focus - f64::from(part) / 2.0;
        (centred as u32).min(whole.saturating_sub(part)) as i32
    };
    Rect {
        x: start(whole.width, part.width, x),
        y: start(whole.height, part.height, y),
        ..part.rect()
    }
}
