//! Decides, from a photo's size alone, what part of it is cut, at what size and how finely.

use crate::choice::choice;
use crate::cut::{Level, MIN_CELL, Pattern};
use crate::error::{Error, Result};
use crate::geometry::{Rect, Size};
use crate::options::Options;
use crate::photo::MAX_PIXELS;
use std::path::Path;

choice! {
    /// What to do where the grid's cells would not be square.
    #[derive(Default)]
    #[non_exhaustive]
    Fit {
        /// Keep the whole picture, and stretch the shoulders of the longer sides
        #[default]
        Whole = "whole",
        /// Trim the picture evenly until the cells are square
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
    /// `path` names the photo in messages.
    pub(crate) fn new(photo: Size, options: &Options, path: &Path) -> Result<Self> {
        let longer = photo.width.max(photo.height);
        let shrunk = photo.scaled(f64::from(options.max_size.unwrap_or(longer).min(longer)) / f64::from(longer));
        let mut pattern = options.pattern();
        let mut crop = shrunk.rect();
        if let Some(grid) = pattern.grid(shrunk).filter(|_| options.fit == Fit::Crop) {
            let cell = (pattern.unit(shrunk) as u32).max(1);
            crop = shrunk.centered(Size::new(cell * grid.columns(), cell * grid.rows()));
            pattern.level = Level::Grid(grid);
        }
        let size = crop.size().scaled(options.scale);
        if size.area() > MAX_PIXELS {
            return Err(Error::input(
                path,
                format!("`scale = {}` makes it {size} px, over the limit of 500 MP", options.scale),
                "Use a smaller scale.",
            ));
        }
        let grid = pattern.grid(crop.size());
        let cell = Pattern { level: grid.map_or(pattern.level, Level::Grid), ..pattern }.unit(size);
        if cell < MIN_CELL {
            let cut = grid.map_or(format!("{} pieces", pattern.level.count()), |grid| format!("a {grid} grid"));
            let cause = format!(
                "with {cut} on {size} px, cells are {:.1} px, and the least is {MIN_CELL} px",
                (cell * 10.0).floor() / 10.0
            );
            let remedy = match ([size.width, size.height].map(|side| side / MIN_CELL as u32), pattern.level) {
                ([0, _] | [_, 0], _) => "Use a larger picture.".into(),
                ([columns, rows], Level::Grid(_)) => {
                    format!("Use fewer pieces (at most `Level::Grid = {columns}x{rows}`) or a larger picture.")
                }
                ([columns, rows], _) => {
                    format!("Use fewer pieces (at most `Level::Pieces = {}`) or a larger picture.", columns * rows)
                }
            };
            return Err(Error::input(path, cause, remedy));
        }
        check_overlap(options.look.overlap, cell, path)?;
        Ok(Self { shrunk, crop, size, pattern })
    }
}

fn check_overlap(overlap: f64, cell: f64, path: &Path) -> Result<()> {
    if overlap.abs() <= cell / 4.0 {
        return Ok(());
    }
    let remedy = format!("Keep it within {} px either way, or use fewer pieces.", (cell / 4.0).floor());
    Err(Error::input(path, format!("`look.overlap = {overlap}` is too much for cells of {cell:.0} px"), remedy))
}
