//! A few facts about the puzzle that a bake made.

use crate::cut::{Grid, Lattice};
use crate::export::Puzzle;
use crate::geometry::Size;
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
    /// Whether the puzzle has the shape of the picture's visible part.
    pub silhouette: bool,
    /// How many pieces.
    pub pieces: usize,
    /// How many of them show nearly nothing, as clear sky does.
    #[serde(default)]
    pub featureless: usize,
}

impl Summary {
    pub(crate) fn of(puzzle: &Puzzle) -> Self {
        let cut = puzzle.cut;
        Self {
            picture: cut.size,
            lattice: cut.pattern.lattice,
            grid: cut.grid,
            silhouette: cut.is_silhouette(),
            pieces: cut.count(),
            featureless: puzzle.featureless_pieces(),
        }
    }
}
