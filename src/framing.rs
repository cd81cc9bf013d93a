//! Decides, from a photo's size alone, what part of it is cut, at what size and on what grid.

use crate::choice::choice;
use crate::cut::{Grid, Level, MIN_CELL};
use crate::error::{Error, Result};
use crate::geometry::{Rect, Size};
use crate::options::Options;
use std::path::Path;

choice! {
    /// What to do where the grid's cells would not be square.
    #[derive(Default)]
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
    pub(crate) grid: Grid,
}

impl Framing {
    /// `path` names the photo in messages.
    pub(crate) fn new(photo: Size, options: &Options, path: &Path) -> Result<Self> {
        let longer = photo.width.max(photo.height);
        let shrunk = scaled(photo, f64::from(options.max_size.unwrap_or(longer).min(longer)) / f64::from(longer));
        let grid = match options.level {
            Level::Grid(grid) => grid,
            Level::Pieces(pieces) => Grid::nearest(pieces, shrunk),
        };
        let cell = grid.cell(shrunk);
        let cell = cell.x.min(cell.y);
        if cell < MIN_CELL {
            let cause = format!(
                "a {grid} grid on {shrunk} px makes cells of {:.1} px, and the least is {MIN_CELL} px",
                (cell * 10.0).floor() / 10.0
            );
            let remedy = match [shrunk.width, shrunk.height].map(|side| side / MIN_CELL as u32) {
                [0, _] | [_, 0] => "Use a larger picture.".into(),
                [columns, rows] => format!("Use fewer pieces (at most --grid {columns}x{rows}) or a larger picture."),
            };
            return Err(Error::input(path, cause, remedy));
        }
        if options.look.overlap.abs() > cell / 4.0 {
            let cause = format!("--overlap {} is too much for cells of {cell:.0} px", options.look.overlap);
            return Err(Error::input(
                path,
                cause,
                format!("Keep it within {} px either way, or use fewer pieces.", (cell / 4.0).floor()),
            ));
        }
        let crop = match options.fit {
            Fit::Whole => shrunk.rect(),
            Fit::Crop => {
                let (width, height) = (cell as u32 * grid.columns(), cell as u32 * grid.rows());
                Rect { x: (shrunk.width - width) as i32 / 2, y: (shrunk.height - height) as i32 / 2, width, height }
            }
        };
        Ok(Self { shrunk, crop, grid })
    }
}

fn scaled(size: Size, factor: f64) -> Size {
    let side = |pixels: u32| ((f64::from(pixels) * factor).round() as u32).max(1);
    Size::new(side(size.width), side(size.height))
}
