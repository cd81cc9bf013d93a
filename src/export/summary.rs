//! A few facts about the puzzle that a bake made.

use super::Exports;
use crate::cut::{Cut, Grid, Lattice};
use crate::error::{Error, Result};
use crate::geometry::{Size, rounded};
use crate::photo::Picture;
use serde::{Deserialize, Serialize};

/// The puzzle that a bake made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The size of the solved picture.
    pub picture: Size,
    /// The pattern of cells.
    pub lattice: Lattice,
    /// The columns and rows, on the grid.
    pub grid: Option<Grid>,
    /// Whether the puzzle has a shape other than the rectangle.
    pub silhouette: bool,
    /// How many pieces.
    pub pieces: usize,
    /// How many of them show nearly nothing, as clear sky does.
    pub featureless: usize,
    /// Whether the cut is a user's drawing, and has no lattice.
    pub cut_lines: bool,
    /// Whether a silhouette's parts were joined on a backing.
    pub backing: bool,
    /// How many stray specks were left out of a silhouette.
    pub specks: usize,
    /// How many of the usual number of figures did not fit.
    #[serde(default)]
    pub figures_left_out: usize,
    /// The real puzzle, if a print width was given.
    pub print: Option<Print>,
}

impl Summary {
    pub(super) fn new(cut: &Cut, print: Option<Print>, featureless: usize) -> Self {
        Self {
            picture: cut.size,
            lattice: cut.pattern.lattice,
            grid: cut.grid,
            silhouette: cut.has_rim(),
            pieces: cut.count(),
            featureless,
            cut_lines: cut.is_drawn,
            backing: cut.backing.is_some(),
            specks: cut.specks,
            figures_left_out: cut.figures_left_out,
            print,
        }
    }
}

pub(super) fn count_featureless(cut: &Cut, picture: &Picture) -> usize {
    let cells = cut.graph.cells.iter();
    cells
        .filter(|cell| picture.is_featureless(cell.center, cut.unit))
        .count()
}

/// A puzzle at the size that it is printed and cut.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Print {
    /// The picture's pixels in an inch.
    pub dpi: f64,
    /// The narrowest neck of any piece, in millimetres.
    pub neck: Option<f64>,
}

impl Print {
    /// Refuses a neck that is too thin.
    pub(crate) fn of(cut: &Cut, exports: &Exports) -> Result<Option<Self>> {
        if exports.print_width.or(exports.min_neck).is_none() {
            return Ok(None);
        }
        let mm_per_pixel = exports.mm_per_pixel(cut.size);
        let narrowest = cut.narrowest_neck();
        let neck = narrowest.map(|neck| rounded(neck.width * mm_per_pixel, 2));
        if let (Some(narrowest), Some(neck), Some(least)) = (narrowest, neck, exports.min_neck)
            && neck < least
        {
            let [x, y] = narrowest
                .middle
                .to_array()
                .map(|at| rounded(at * mm_per_pixel, 1));
            let cause = format!(
                "a neck {x} mm from the left and {y} mm from the top is {neck} mm wide, and `exports.min_neck = {least}` cannot be met"
            );
            let remedy = if cut.is_drawn {
                "Widen it in the drawing, or use a larger print."
            } else if cut.themes.name == "round" {
                "Use fewer pieces or a larger print."
            } else {
                "Use fewer pieces, a larger print, or `masks = round`, whose necks are the widest."
            };
            return Err(Error::unsuited(cut.size, cause, remedy));
        }
        Ok(Some(Self {
            dpi: rounded(25.4 / mm_per_pixel, 0),
            neck,
        }))
    }
}
